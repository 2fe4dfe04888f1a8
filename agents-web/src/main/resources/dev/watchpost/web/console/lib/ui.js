// What every page is made of.
import { html, useContext, useEffect, useRef, useState } from './html.js';
import { api, Directory, path, useLoader, withQuery } from './api.js';
import { fullTime, pretty, sentence, shortTime, words } from './format.js';
import { Steady } from './steady.js';

export const go = (hash) => location.assign(`#${hash}`);

/** A ref whose element is scrolled into view whenever there is a new `cause`. */
export function useInView(cause) {
  const element = useRef();
  useEffect(() => {
    if (cause) element.current?.scrollIntoView({ block: 'nearest' });
  }, [cause]);
  return element;
}

/** A page's heading. `back` is `[href, label]`, and the children are its actions. */
export function PageHeader({ title, badge, lead, back, children }) {
  useEffect(() => {
    document.title = `${title} · Watchpost`;
  }, [title]);
  return html`<header class="page-header">
    <div>
      ${back && html`<a class="back" href=${back[0]}>‹ ${back[1]}</a>`}
      <div class="row"><h1>${title}</h1>${badge}</div>
      ${lead && html`<p class="muted">${lead}</p>`}
    </div>
    <div class="row">${children}</div>
  </header>`;
}

/** `flush` lets a table or list reach the card's edges. */
export const Card = ({ title, aside, flush, children }) => html`<section class="card ${flush ? 'flush' : ''}">
  ${(title || aside) && html`<header><h2>${title}</h2><div class="row">${aside}</div></header>`}
  ${children}
</section>`;

/** `tabs` lists `[href, label]`. */
export const Tabs = ({ tabs, current }) => html`<nav class="tabs" aria-label="Sections">
  ${tabs.map(([href, label]) => html`<a href=${href} aria-current=${href === current ? 'page' : null}>${label}</a>`)}
</nav>`;

const TONES = {
  good: 'active succeeded sent delivered approved accepted resolved run_succeeded',
  bad: 'failed rejected run_failed delivery_failed bad_signature bad_request alert_refused sent_twice error',
  warn: 'blocked_for_review parked needs_operator unknown delivery_unknown limit_reached trigger_failed no_subject missed paused expired unresolved sent_back',
  info: 'running sending pending delivery_pending open',
  accent: 'shadow shadowed blocked_for_workflow',
  outline: 'queued',
};
export const toneOf = (value) => Object.keys(TONES).find((tone) => TONES[tone].split(' ').includes(value)) ?? 'plain';

/** A state, in its own colour. Give `tone` and children for any other label. */
export const Chip = ({ value, tone = toneOf(value), title, children }) =>
  html`<span class="chip ${tone}" data-value=${value} title=${title}>${children ?? words(value)}</span>`;

export const Time = ({ at }) => (at ? html`<time datetime=${at} title=${fullTime(at)}>${shortTime(at)}</time>` : '–');

export const Code = ({ value }) => html`<pre tabindex="0">${pretty(value)}</pre>`;

export const Fold = ({ label, value }) => html`<details><summary>${label}</summary><${Code} value=${value} /></details>`;

/** How much of a cap is used. Unless it is `plain`, it changes colour near the cap. */
export const Meter = ({ label, used, cap, plain, children }) => html`<div class="meter ${plain ? '' : used >= cap ? 'bad' : used > cap * 0.8 ? 'warn' : ''}">
  <div class="row spread"><span>${label}</span><small>${children}</small></div>
  <div role="meter" aria-valuemin="0" aria-valuemax=${cap} aria-valuenow=${used} aria-label="Used">
    <span style=${{ width: `${used >= cap ? 100 : (100 * used) / cap}%` }} />
  </div>
</div>`;

export const Empty = ({ title, children }) => html`<div class="empty"><strong>${title}</strong><p>${children}</p></div>`;

export const Notice = ({ tone = 'info', children }) => html`<div class="notice ${tone}">${children}</div>`;

/** An agent or workflow by its name; just the slug if it has been deleted. */
export function AgentLink({ slug }) {
  const known = useContext(Directory).get(slug);
  return known ? html`<a href=${path`#/${known.kind}s/${slug}`}>${known.name}</a>` : slug;
}

export const SubjectLink = ({ subject }) => html`<a href=${path`#/trail?subject=${subject}`}>${subject}</a>`;

export const RunLink = ({ id, children = 'Run' }) => html`<a href=${path`#/runs/${id}`}>${children}</a>`;

/** `of` maps each label to its value; those without one are left out. */
export const Facts = ({ of }) => html`<dl class="facts">
  ${Object.entries(of).map(([label, value]) => (value || value === 0) && html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
</dl>`;

/** An error, with each field that the server named. */
export function Problem({ error, retry }) {
  if (!error) return null;
  const lines = error.errors?.length ? error.errors : [{ message: error.message }];
  return html`<div class="notice bad" role="alert">
    <div>${lines.map((line) => html`<p>${line.path ? html`<code>${line.path}</code> ${line.message}` : sentence(line.message)}</p>`)}</div>
    ${retry && html`<button type="button" onClick=${retry}>Try again</button>`}
  </div>`;
}

/** Gives its child, a function, the data of `useGet` or `useLoader`, and shows waiting and failure itself. */
export function Loaded({ of: { data, error, reload }, children }) {
  const waiting = !error && html`<p class="loading" role="status">Loading…</p>`;
  return html`<${Problem} error=${error} retry=${reload} />${data === undefined ? waiting : children(data)}`;
}

/** `columns` lists `[heading, row => cell, className]`. On a phone each row becomes a block. */
export const Table = ({ columns, rows }) => html`<div class="scroll"><table class="stacking">
  <thead><tr>${columns.map(([heading, , style]) => html`<th scope="col" class=${style}>${heading}</th>`)}</tr></thead>
  <tbody>${rows.map((row, i) => html`<tr key=${row.id ?? i} class=${row.gone && 'gone'}>
    ${columns.map(([heading, cell, style]) => html`<td class=${style} data-label=${heading}>${cell(row)}</td>`)}
  </tr>`)}</tbody>
</table></div>`;

/** One page at a time of a list of the API's. Its child is given the items, and a function that reloads them. It is Steady. */
export const Paged = (props) => html`<${Pages} key=${props.resource} ...${props} />`;

function Pages({ resource, empty, refresh, size = 25, firm, idOf, children }) {
  const [cursors, setCursors] = useState([]);
  const address = withQuery(resource, { limit: size, cursor: cursors.at(-1) });
  const list = useLoader(address, () => api('GET', address), refresh);
  return html`<${Loaded} of=${list}>${({ items, next }) => html`
    <${Steady} key=${address} items=${items} firm=${firm} idOf=${idOf} empty=${empty}>${(shown) => children(shown, list.reload)}<//>
    ${(next || cursors.length > 0) && html`<nav class="pager" aria-label="Pages">
      <button disabled=${!cursors.length} onClick=${() => setCursors(cursors.slice(0, -1))}>‹ Previous</button>
      <button disabled=${!next} onClick=${() => setCursors([...cursors, next])}>Next ›</button>
    </nav>`}`}<//>`;
}
