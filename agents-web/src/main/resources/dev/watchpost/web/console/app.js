// The shell: signs in, draws the navigation, and loads the page that the address names.
import { html, render, useEffect, useErrorBoundary, useRef, useState } from './lib/html.js';
import { api, Directory, Session, useGet, useLoader } from './lib/api.js';
import { forgetDrafts } from './lib/draft.js';
import { keepFocus, pressOnce } from './lib/guards.js';
import { Loaded, Problem } from './lib/ui.js';
import { NAVIGATION, pageAt } from './routes.js';
import SignIn from './pages/sign-in.js';

function useAddress() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  const [, route, query] = hash.match(/^#?([^?]*)\??(.*)/);
  return { route: route || '/', query: Object.fromEntries(new URLSearchParams(query)) };
}

function Page({ file, ...props }) {
  const [error] = useErrorBoundary(console.error);
  const page = useLoader(file, () => import(`./pages/${file}.js`));
  return error ? html`<${Problem} error=${error} />` : html`<${Loaded} of=${page}>${(loaded) => html`<${loaded.default} ...${props} />`}<//>`;
}

function Shell({ session, route, query, onSignOut }) {
  const { file, parameters } = pageAt(route);
  const { tab, ...identity } = parameters;
  const key = file + JSON.stringify(identity);
  const main = useRef();
  const directory = useGet('directory');
  const names = new Map(directory.data?.items.map((each) => [each.slug, each]));
  useEffect(() => {
    main.current.focus({ preventScroll: true });
    scrollTo(0, 0);
    document.querySelector('aside [aria-current]')?.scrollIntoView({ inline: 'center', block: 'nearest' });
    if (directory.data) directory.reload();
  }, [key]);
  const section = `/${route.split('/')[1]}`;
  return html`<div class="shell">
    <aside>
      <a class="brand" href="#/"><img src="assets/mark.svg" alt="" />Watchpost</a>
      <nav aria-label="Main">
        ${NAVIGATION.map(([href, label]) => html`<a href="#${href}" aria-current=${href === section ? 'page' : null}>${label}</a>`)}
      </nav>
      <footer>
        <div><strong>${session.user.name}</strong><small>${session.user.role} · ${session.user.tenant}</small></div>
        ${session.signIn === 'token' && html`<button class="quiet" onClick=${onSignOut}>Sign out</button>`}
      </footer>
    </aside>
    <main ref=${main} tabindex="-1">
      ${session.notice && html`<p class="banner">${session.notice}</p>`}
      <${Directory.Provider} value=${names}><${Page} key=${key} file=${file} query=${query} ...${parameters} /><//>
    </main>
  </div>`;
}

function App() {
  const { route, query } = useAddress();
  const session = useGet('session');
  useEffect(() => addEventListener('signedout', session.reload), []);
  const signOut = () => api('DELETE', 'session').then(forgetDrafts).finally(session.reload);
  return html`<${Loaded} of=${session}>${(known) => known.user && route !== '/sign-in'
    ? html`<${Session.Provider} value=${known}><${Shell} session=${known} route=${route} query=${query} onSignOut=${signOut} /><//>`
    : html`<${SignIn} session=${known} token=${query.token} onSignedIn=${session.reload} />`}<//>`;
}

pressOnce();
keepFocus();
render(html`<${App} />`, document.body);
