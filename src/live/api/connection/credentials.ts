import { child, parseJson } from '../../../value/index.ts';
import { readFile, type ConfigSection } from './config-section.ts';

/** kubectl takes an id-token for expired this long before it is. */
const EXPIRY_MARGIN_MS = 10_000;

/** What proves who we are. */
export interface Credentials {
  /** The value of the `Authorization` header. */
  readonly authorization?: string;
  readonly cert?: string;
  readonly key?: string;
}

/** Reads a user's credentials afresh. As in kubectl, a plugin runs only if there are no others. */
export async function credentialsOf(
  user: ConfigSection,
  cluster: ConfigSection,
  signal: AbortSignal,
): Promise<Credentials> {
  if (user.has('exec') && user.has('auth-provider')) {
    user.refuse('a user can have exec or auth-provider, not both', 'auth-provider');
  }
  const cert = user.pem('client-certificate');
  const key =
    cert && (user.pem('client-key') ?? user.refuse('a client certificate needs a client-key'));
  const authorization = staticAuthorization(user) ?? providerAuthorization(user);
  if (authorization !== undefined || cert !== undefined || !user.has('exec')) {
    return { authorization, cert, key };
  }
  const { runExecPlugin } = await import('./exec-plugin.ts');
  const { token, ...certificate } = await runExecPlugin(user.section('exec'), cluster, signal);
  return { ...certificate, authorization: token && `Bearer ${token}` };
}

/** The headers for `as` and its companions, which ask the server to treat us as another user. */
export function impersonationOf(user: ConfigSection): Record<string, readonly string[]> {
  const [name, uid, extra] = [user.text('as'), user.text('as-uid'), user.section('as-user-extra')];
  const companions = Object.entries({
    'Impersonate-Uid': uid === '' ? [] : [uid],
    'Impersonate-Group': user.texts('as-groups'),
    ...Object.fromEntries(
      extra.keys.map((key) => [`Impersonate-Extra-${escapeKey(key)}`, extra.texts(key)]),
    ),
  }).filter(([, values]) => values.length > 0);
  if (name.trim() !== '') return { 'Impersonate-User': [name], ...Object.fromEntries(companions) };
  if (name === '' && companions.length === 0) return {};
  return user.refuse('as-uid, as-groups and as-user-extra need the name of a user in "as"');
}

/** The server decodes the percent signs, and a header's name can hold few characters. */
function escapeKey(key: string): string {
  return encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');
}

function staticAuthorization(user: ConfigSection): string | undefined {
  const token = tokenOf(user);
  const [username, password] = [user.text('username'), user.text('password')];
  if (username === '') return token === '' ? undefined : `Bearer ${token}`;
  if (token !== '') user.refuse('a user can have a token or a username, not both', 'username');
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** The file is the fresher of the two, and `token` stands in while it cannot be read. */
function tokenOf(user: ConfigSection): string {
  const [token, file] = [user.text('token').trim(), user.path('tokenFile')];
  if (file === '') return token;
  try {
    return readFile(file).trim() || user.refuse(`the token file ${file} is empty`, 'tokenFile');
  } catch (problem) {
    if (token === '') throw problem;
    return token;
  }
}

/** A refresh would use up the refresh token, and only kubectl can safely save the next one. */
function providerAuthorization(user: ConfigSection): string | undefined {
  if (!user.has('auth-provider')) return undefined;
  const provider = user.section('auth-provider');
  const name = provider.text('name');
  if (name !== 'oidc') {
    provider.refuse(
      `the auth-provider "${name}" is gone from kubectl too; use your cloud's exec plugin`,
    );
  }
  const token = provider.section('config').text('id-token');
  const claims = parseJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  if (Number(child(claims, 'exp')) * 1000 > Date.now() + EXPIRY_MARGIN_MS) return `Bearer ${token}`;
  return provider.refuse(
    'the OIDC id-token is missing or has expired; run "kubectl auth whoami" with this kubeconfig and context to refresh it, and try again',
  );
}
