import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createProxy } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { kubeconfigFor, startPreapply } from '../../test/support/background.ts';
import { folderWith } from '../../test/support/folders.ts';
import { output } from '../../test/support/process.ts';

const folder = folderWith();
const [certFile, keyFile] = ['cert.pem', 'key.pem'].map((name) => join(folder, name));
const subject = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
output('openssl', [
  ...`req -x509 -newkey rsa:2048 -nodes ${subject}`.split(' '),
  '-out',
  certFile,
  '-keyout',
  keyFile,
]);
const [cert, key] = [readFileSync(certFile), readFileSync(keyFile)];

/** Serves no kinds, and only to a client with the certificate. */
const server = createServer({ cert, key, ca: cert, requestCert: true }, (_, response) =>
  response.end('{}'),
);
let tunnels = 0;
const proxy = createProxy().on('connect', (_, socket) => {
  tunnels++;
  socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
  socket.pipe(connect(server.address().port, '127.0.0.1').on('error', () => {})).pipe(socket);
});
beforeAll(() =>
  Promise.all([server, proxy].map((one) => once(one.listen(0, '127.0.0.1'), 'listening'))),
);
afterAll(() => [server, proxy].forEach((one) => one.close()));

const TRUSTED = { 'certificate-authority-data': cert.toString('base64') };
const CLIENT = { 'client-certificate': certFile, 'client-key': keyFile };
const status = { clientCertificateData: String(cert), clientKeyData: String(key) };
const PLUGIN = { exec: { command: 'printf', args: ['%s', JSON.stringify({ status })] } };

async function exitCodeWith(cluster, user) {
  const kubeconfig = kubeconfigFor(
    { server: `https://127.0.0.1:${server.address().port}`, ...cluster },
    user,
  );
  return (await startPreapply(['live', 'sweep', '--kubeconfig', kubeconfig])).status;
}

test.each([
  ['a client certificate', TRUSTED, CLIENT, 0],
  ["a plugin's certificate", TRUSTED, PLUGIN, 0],
  ['verification turned off', { 'insecure-skip-tls-verify': true }, CLIENT, 0],
  ['no client certificate', TRUSTED, {}, 2],
  ['an unknown authority', {}, CLIENT, 2],
  ["another server's name", { ...TRUSTED, 'tls-server-name': 'other.example' }, CLIENT, 2],
])('with %s', async (_, cluster, user, code) => {
  expect(await exitCodeWith(cluster, user)).toBe(code);
});

test('through proxy-url', async () => {
  const cluster = { ...TRUSTED, 'proxy-url': `http://127.0.0.1:${proxy.address().port}` };
  expect(await exitCodeWith(cluster, CLIENT)).toBe(0);
  expect(tunnels).toBeGreaterThan(0);
});
