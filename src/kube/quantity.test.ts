import { describe, expect, test } from '@jest/globals';
import { Quantity } from './quantity.ts';

const q = (text) => Quantity.parse(text)!;

describe('Quantity', () => {
  test.each([
    ['1.5Gi', '1610612736'],
    ['500m', '0.5'],
    ['1E', '1e18'],
    ['1E3', '1k'],
    ['+.5', '500000u'],
    ['5.', '005'],
    ['Mi', '0'],
    ['0.1n', '1n'],
    ['-1.0000000001', '-1000000001n'],
    ['1e-2000000000', '1n'],
    ['9Ei', '9223372036854775807'],
  ])('%s equals %s', (a, b) => {
    expect(q(a).compare(q(b))).toBe(0);
  });

  test.each([
    '',
    '1MB',
    '1K',
    '1ki',
    '1 Gi',
    ' 1',
    '1e',
    '1e1.5',
    '1.2.3',
    '0x10',
    'Ei',
    '1e9223372036854775808',
  ])('"%s" is no quantity', (text) => expect(Quantity.parse(text)).toBeUndefined());

  test('a field may hold a number or padded text, and nothing else', () => {
    const read = [0.25, 1e21, 2n ** 60n, ' 1k ', '1\n', true, null, NaN].map((value) =>
      Quantity.from(value)?.toNumber(),
    );
    expect(read).toEqual([0.25, 1e21, 2 ** 60, 1000, undefined, undefined, undefined, undefined]);
  });

  test('orders values, however far apart', () => {
    const ascending = [
      '-1e2000000000',
      '-1',
      '0',
      '1n',
      '999m',
      '1k',
      '1Ki',
      '1e1999999999',
      '1e2000000000',
    ];
    ascending.forEach((a, i) =>
      ascending.forEach((b, j) => expect(q(a).compare(q(b))).toBe(Math.sign(i - j))),
    );
  });

  test('adds and subtracts exactly', () => {
    expect(q('0.1').add(q('0.2')).compare(q('300m'))).toBe(0);
    expect(q('8E').add(q('1n')).sub(q('8E')).toNumber()).toBe(1e-9);
    expect(q('1').sub(q('1Ki')).toInt64()).toBe(-1023n);
  });

  test('tells integers from fractions', () => {
    expect(['2000m', '1500m', '1e2000000000', '0'].map((text) => q(text).isInteger)).toEqual([
      true,
      false,
      true,
      true,
    ]);
    expect(['2000m', '1500m', '10E', '1e2000000000'].map((text) => q(text).toInt64())).toEqual([
      2n,
      undefined,
      undefined,
      undefined,
    ]);
  });
});
