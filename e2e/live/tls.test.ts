import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createProxy } from 'node:http';
import { createServer } from 'node:https';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { kubeconfigFor, startPreapply } from '../../test/support/background.ts';
import { folderWith } from '../../test/support/folders.ts';
import { output } from '../../test/support/process.ts';

const folder = folderWith();
const [certFile, keyFile] = ['cert.pem', 'key.pem'].map((name) => join(folder, name));
const subject = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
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
function tunnel(socket, consent) {
  tunnels++;
  socket.on('error', () => {}).write(consent);
  socket.pipe(connect(server.address().port, '127.0.0.1').on('error', () => {})).pipe(socket);
}
/** Each leads to our server, whatever address it is asked for. */
const proxies = {
  http: createProxy().on('connect', (_, socket) => tunnel(socket, 'HTTP/1.1 200 OK\r\n\r\n')),
  socks5: createTcpServer((socket) =>
    socket.once('data', () => {
      socket.write(Buffer.from([5, 0]));
      socket.once('data', () => tunnel(socket, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0])));
    }),
  ),
};
const listeners = [server, ...Object.values(proxies)];
beforeAll(() => Promise.all(listeners.map((one) => once(one.listen(0, '127.0.0.1'), 'listening'))));
afterAll(() => listeners.forEach((one) => one.close()));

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

test.each(Object.keys(proxies))(
  'through a proxy-url for %s, the certificate must be for the address of the server',
  async (scheme) => {
    const proxyUrl = `${scheme}://127.0.0.1:${proxies[scheme].address().port}`;
    const cluster = { ...TRUSTED, 'proxy-url': proxyUrl };
    const other = { ...cluster, server: `https://127.0.0.2:${server.address().port}` };
    tunnels = 0;
    expect(await exitCodeWith(cluster, CLIENT)).toBe(0);
    expect(tunnels).toBeGreaterThan(0);
    expect(await exitCodeWith(other, CLIENT)).toBe(2);
    expect(await exitCodeWith({ ...other, 'tls-server-name': 'localhost' }, CLIENT)).toBe(0);
  },
);
