import type { Value } from '../../value/index.ts';
import { readBlockScalar } from './scalars/block-scalar.ts';
import * as Char from './characters.ts';
import { Composer, type OpenMap } from './composer.ts';
import type { Cursor } from './cursor.ts';
import { matchAt } from '../sticky.ts';
import { Shape, type Outline, type Properties } from './outline.ts';
import { beginsPlainScalar, readPlainScalar } from './scalars/plain-scalar.ts';
import { readAnchorName, readTag } from './properties.ts';
import { readQuotedScalar } from './scalars/quoted-scalar.ts';
import type { YamlErrorCode } from './syntax-errors.ts';

/** How far a key's colon may be from its beginning, unless a `?` announces the key. */
const MAX_KEY_LENGTH = 1024;
const ENDS_FLOW_NODE = Char.tableOf(',:]}');
const PROPERTIES_END_LINE =
  /(?:&[\w-]+|!\S*)(?:[ \t]+(?:&[\w-]+|!\S*))?(?:[ \t]+#|[ \t]*(?:[\r\n\x85\u2028\u2029]|$))/y;

/**
 * go-yaml's grammar, by recursive descent. Each method begins with the cursor at its node's first
 * token, and leaves it at the first token after that node. Throughout, `indent` is the column of
 * the block collection around the node, or -1 at the top.
 */
export class Parser {
  readonly #cursor: Cursor;
  readonly #outline: Outline;
  readonly #composer: Composer;

  constructor(cursor: Cursor, outline: Outline) {
    this.#cursor = cursor;
    this.#outline = outline;
    this.#composer = new Composer(cursor, outline);
  }

  /** `isOpened` says that go-yaml has seen a `---`, without which it wants a value before `...`. */
  document(isOpened: boolean): Value {
    const cursor = this.#cursor;
    cursor.skipToToken(0);
    // An empty document's root stands after its comments.
    cursor.previousEnd = Math.min(cursor.offset, cursor.text.length);
    if (!isOpened && cursor.column < 0 && cursor.byte === Char.DOT) {
      cursor.refuse('end-without-document', cursor.offset);
    }
    const value = this.#blockNode(-1, false);
    if (cursor.column >= 0) this.#refuseLeftover();
    // kubectl would drop whatever follows a `...` without a word.
    const { offset } = cursor;
    while (cursor.column < 0 && cursor.byte === Char.DOT) cursor.passToken(cursor.offset + 3);
    const fault = cursor.bytes[offset] === Char.DOT ? 'text-after-end' : 'hidden-separator';
    if (cursor.byte !== Char.END) cursor.refuse(fault, offset);
    return this.#composer.finish(value);
  }

  /** Any node outside `[]` and `{}`. In a map, a list may stand at the column of the map's keys. */
  #blockNode(indent: number, isInMap: boolean): Value {
    const cursor = this.#cursor;
    const { offset: start, column, mayOpenBlock, byte } = cursor;
    if (mayOpenBlock && cursor.isAtIndicator(Char.DASH)) {
      if (column > indent || (column === indent && isInMap)) return this.#blockList(indent);
    }
    const isBlockScalar = byte === Char.PIPE || byte === Char.GREATER;
    if (column < indent || (column === indent && !isBlockScalar)) {
      return this.#composer.nothing(Shape.empty);
    }
    if ((byte === Char.AMPERSAND || byte === Char.BANG) && this.#propertiesEndLine()) {
      return this.#nodeBelowProperties(indent, isInMap);
    }
    if (!mayOpenBlock) return this.#inlineNode(indent);

    const first = this.#outline.size;
    if (cursor.isAtIndicator(Char.QUESTION)) return this.#blockMap(start, column, first);
    const value = this.#inlineNode(indent);
    if (!this.#endsKey(start)) return value;
    return this.#blockMap(start, column, first, this.#composer.keyName(value));
  }

  /** A map shows itself only at its first colon, so its first key may have been read already. */
  #blockMap(start: number, column: number, first: number, firstKey?: string): Value {
    const cursor = this.#cursor;
    const composer = this.#composer;
    const map: OpenMap = {};
    composer.openCollection();
    let name = firstKey;
    do {
      if (name === undefined && cursor.isAtIndicator(Char.QUESTION)) {
        this.#explicitPair(map, column);
      } else {
        name ??= this.#implicitKey(column);
        cursor.passToken(cursor.offset + 1);
        composer.setPair(map, name, this.#blockNode(column, true));
        name = undefined;
      }
    } while (this.#hasEntryAt(column));
    composer.closeCollection(Shape.map, start, first);
    return map;
  }

  #implicitKey(indent: number): string {
    const cursor = this.#cursor;
    const { offset: start } = cursor;
    if (cursor.isAtIndicator(Char.DASH)) cursor.refuse('misplaced-line', start);
    const key = this.#inlineNode(indent);
    if (!this.#endsKey(start)) cursor.refuse('misplaced-line', start);
    return this.#composer.keyName(key);
  }

  /** `? key`, and on a later line perhaps `: value`. */
  #explicitPair(map: OpenMap, column: number): void {
    const cursor = this.#cursor;
    const composer = this.#composer;
    cursor.passToken(cursor.offset + 1, true);
    const name = composer.keyName(this.#blockNode(column, true));
    if (this.#hasEntryAt(column) && cursor.isAtIndicator(Char.COLON)) {
      cursor.passToken(cursor.offset + 1, true);
      composer.setPair(map, name, this.#blockNode(column, true));
    } else composer.setPair(map, name, composer.nothing(Shape.omitted));
  }

  #blockList(indent: number): Value {
    const cursor = this.#cursor;
    const { offset: start, column } = cursor;
    const first = this.#outline.size;
    const items: Value[] = [];
    this.#composer.openCollection();
    do {
      cursor.passToken(cursor.offset + 1, true);
      items.push(this.#blockNode(column, false));
    } while (this.#hasEntryAt(column) && cursor.isAtIndicator(Char.DASH));
    if (cursor.column === column && column > indent) this.#refuseLeftover();
    this.#composer.closeCollection(Shape.list, start, first);
    // An array that has grown has spare room, and its copy has none.
    return items.slice();
  }

  /** After an entry of the block collection at `column`: whether the next line begins there too. */
  #hasEntryAt(column: number): boolean {
    const cursor = this.#cursor;
    if (cursor.column > column || !cursor.mayOpenBlock) this.#refuseLeftover();
    return cursor.column === column;
  }

  /** Whether the next token is a colon that makes a key of the node that began at `start`. */
  #endsKey(start: number): boolean {
    const cursor = this.#cursor;
    const isColon = cursor.inFlow ? cursor.byte === Char.COLON : cursor.isAtIndicator(Char.COLON);
    if (!isColon) return false;
    if (cursor.lineStart > start) return cursor.isJson;
    if (cursor.offset - start > MAX_KEY_LENGTH && !cursor.isJson) {
      const key = cursor.text.slice(start, Math.min(cursor.offset, start + 2 * MAX_KEY_LENGTH + 1));
      if (Array.from(key).length > MAX_KEY_LENGTH) cursor.refuse('key-length', start);
    }
    return true;
  }

  /** Any node but a block map or list. */
  #inlineNode(indent: number): Value {
    const cursor = this.#cursor;
    const composer = this.#composer;
    const { offset: start, byte } = cursor;
    if (beginsPlainScalar(cursor)) return composer.scalar(readPlainScalar(cursor, indent), start);
    switch (byte) {
      case Char.DOUBLE_QUOTE:
      case Char.SINGLE_QUOTE:
        return composer.scalar(readQuotedScalar(cursor), start);
      case Char.OPEN_BRACE:
      case Char.OPEN_BRACKET:
        return this.#flowCollection(indent);
      case Char.STAR:
        return composer.alias(readAnchorName(cursor), start);
      case Char.AMPERSAND:
      case Char.BANG:
        return this.#nodeAfterProperties(indent);
      case Char.PIPE:
      case Char.GREATER:
        if (!cursor.inFlow) return composer.scalar(readBlockScalar(cursor, indent), start);
    }
    return this.#refuseToken('misplaced-indicator');
  }

  #flowCollection(indent: number): Value {
    const cursor = this.#cursor;
    const { offset: start, inFlow: wasInFlow } = cursor;
    const first = this.#outline.size;
    const map: OpenMap | undefined = cursor.byte === Char.OPEN_BRACE ? {} : undefined;
    const items: Value[] = [];
    const closer = map ? Char.CLOSE_BRACE : Char.CLOSE_BRACKET;
    this.#composer.openCollection();
    cursor.inFlow = true;
    cursor.passToken(start + 1);
    while (cursor.byte !== closer) {
      if (cursor.column < 0) cursor.refuse('open-bracket', start);
      const item = this.#flowEntry(indent, map);
      if (map === undefined) items.push(item);
      if (cursor.byte === Char.COMMA) cursor.passToken(cursor.offset + 1);
      else if (cursor.byte !== closer && cursor.column >= 0) this.#refuseToken('missing-comma');
    }
    cursor.inFlow = wasInFlow;
    cursor.passToken(cursor.offset + 1);
    this.#composer.closeCollection(map ? Shape.map : Shape.list, start, first);
    return map ?? items.slice();
  }

  /** Adds an entry to `map` or, without one, gives a list's item. That may be a pair: `[a: 1]`. */
  #flowEntry(indent: number, map: OpenMap | undefined): Value {
    const cursor = this.#cursor;
    const composer = this.#composer;
    const { offset: start, byte } = cursor;
    const first = this.#outline.size;
    const isExplicit = byte === Char.QUESTION;
    if (isExplicit) cursor.passToken(start + 1);
    const key = isExplicit ? this.#inlineNodeOrEmpty(indent) : this.#inlineNode(indent);
    const hasColon = isExplicit ? cursor.byte === Char.COLON : this.#endsKey(start);
    if (map === undefined && !isExplicit && !hasColon) return key;

    const name = composer.keyName(key);
    const target = map ?? {};
    if (map === undefined) composer.openCollection();
    if (hasColon) cursor.passToken(cursor.offset + 1);
    const value = hasColon ? this.#inlineNodeOrEmpty(indent) : composer.nothing(Shape.omitted);
    composer.setPair(target, name, value);
    if (map === undefined) composer.closeCollection(Shape.pair, start, first);
    return target;
  }

  #inlineNodeOrEmpty(indent: number): Value {
    const cursor = this.#cursor;
    const isEmpty = cursor.inFlow
      ? ENDS_FLOW_NODE[cursor.byte] === 1
      : cursor.isAtIndicator(Char.COLON);
    if (isEmpty || cursor.column < 0) return this.#composer.nothing(Shape.empty);
    return this.#inlineNode(indent);
  }

  #propertiesEndLine(): boolean {
    return matchAt(PROPERTIES_END_LINE, this.#cursor.text, this.#cursor.offset) !== undefined;
  }

  /** Properties that end their line belong to what follows, even if that is a whole map or list. */
  #nodeBelowProperties(indent: number, isInMap: boolean): Value {
    const cursor = this.#cursor;
    const properties: Properties = { start: cursor.offset };
    do this.#readProperty(properties);
    while (cursor.column > indent && this.#propertiesEndLine());
    return this.#composer.applyProperties(properties, this.#blockNode(indent, isInMap));
  }

  /** Properties with more on their line belong to that, which in `&a key: value` is the key. */
  #nodeAfterProperties(indent: number): Value {
    const cursor = this.#cursor;
    const properties: Properties = { start: cursor.offset };
    do this.#readProperty(properties);
    while (cursor.byte === Char.AMPERSAND || cursor.byte === Char.BANG);
    return this.#composer.applyProperties(properties, this.#inlineNodeOrEmpty(indent));
  }

  #readProperty(properties: Properties): void {
    const cursor = this.#cursor;
    const isTag = cursor.byte === Char.BANG;
    if (--cursor.budget.properties < 0) cursor.refuse('property-limit', cursor.offset);
    if (isTag ? properties.tag : properties.anchor) cursor.refuse('extra-property', cursor.offset);
    if (isTag) properties.tag = readTag(cursor);
    else properties.anchor = this.#composer.openAnchor(readAnchorName(cursor));
  }

  /** Refuses a token that follows a complete node where nothing may. */
  #refuseLeftover(): never {
    const cursor = this.#cursor;
    if (cursor.mayOpenBlock) return this.#refuseToken('misplaced-line');
    const spansLines = this.#outline.start(this.#outline.last) < cursor.lineStart;
    return this.#refuseToken(spansLines ? 'text-after-lines' : 'text-after-value');
  }

  /** Refuses the next token, for a reason of its own if it has one. */
  #refuseToken(otherwise: YamlErrorCode): never {
    const { byte, offset, column, inFlow } = this.#cursor;
    let code = otherwise;
    if (byte === Char.PERCENT && column === 0) code = 'directive';
    else if (byte === Char.COLON && this.#cursor.isAtIndicator(byte)) code = 'misplaced-colon';
    else if (inFlow && (byte === Char.QUESTION || byte === Char.COLON)) code = 'indicator-in-flow';
    return this.#cursor.refuse(code, offset);
  }
}
