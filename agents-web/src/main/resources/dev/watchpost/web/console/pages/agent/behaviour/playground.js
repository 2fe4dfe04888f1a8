// A conversation with the agent as a made-up contact. Each reply can light the path that its message took.
import { html, useEffect, useRef, useState } from '../../../lib/html.js';
import { api, path } from '../../../lib/api.js';
import { sentence, words } from '../../../lib/format.js';
import { Empty, Notice, RunLink } from '../../../lib/ui.js';
import { Field, Form, useFields } from '../../../lib/forms.js';
import { useCanvas } from './config.js';
import { caseOf, slotsIn, withKey } from './document.js';

/** Brings the end of the lit path into view, once it is drawn. */
const reveal = () => requestAnimationFrame(() =>
  [...document.querySelectorAll('[data-path=taken] > .node')].at(-1)?.scrollIntoView({ block: 'nearest' }));

function PathTaken({ turn, lit, onLight }) {
  const { config } = useCanvas();
  const { route, run } = turn;
  const found = caseOf(config.document, route.case);
  const name = [found?.label ?? route.case, withKey(found?.branches, route.branch)?.label ?? route.branch].filter(Boolean).join(' › ');
  if (run.labels.behaviour_version !== `${config.version}`) return html`<small>${name}, in version ${run.labels.behaviour_version}</small>`;
  return html`<button type="button" class="path" aria-pressed=${lit} title=${sentence(route.reason)} onClick=${() => reveal(onLight(turn))}>
    ${name}
  </button>`;
}

const Sent = ({ text }) => html`<p class="speech sent">${text || html`<i>No text</i>`}</p>`;

const Exchange = ({ turn, ...lighting }) => html`<li>
  <${Sent} text=${turn.text} />
  <p class="speech">${turn.reply}</p>
  ${turn.failSafe && html`<${Notice} tone="warn">This is the fail-safe text. ${sentence(turn.run.detail || words(turn.run.reason ?? turn.run.status))}<//>`}
  <div class="row">${turn.route && html`<${PathTaken} turn=${turn} ...${lighting} />`}<${RunLink} id=${turn.run.id}>Open the run<//></div>
</li>`;

function Composer({ conversation, onWaiting, onReply }) {
  const { slug, config } = useCanvas();
  const [channel, setChannel] = useState(config.channels[0].name);
  const [claimsStaff, setClaimsStaff] = useState(false);
  const [known, setKnown] = useState(new Map());
  const [{ text }, bind, setValues] = useFields({ text: '' }, `agent/${slug}/playground`);
  const { identifiesStaff } = config.channels.find(({ name }) => name === channel);
  const staff = claimsStaff && identifiesStaff;
  const slots = slotsIn(config.document);
  async function send() {
    const message = { conversation, channel, text, staff, slots: Object.fromEntries(slots.map((slot) => [slot, known.get(slot)])) };
    onWaiting({ text });
    onReply({ ...(await api('POST', path`agents/${slug}/playground`, message).finally(() => onWaiting())), text });
    setValues((typed) => (typed.text === text ? { text: '' } : typed));
  }
  const sendOnEnter = (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (text) event.target.form.requestSubmit();
  };
  return html`<${Form} submit="Send" onSubmit=${send}>
    <div class="sender">
      <${Field} label="Channel" value=${channel} onChange=${setChannel} options=${config.channels.map(({ name }) => [name, name])} />
      <label class="check" title=${identifiesStaff ? null : `${channel} cannot identify staff`}>
        <input type="checkbox" checked=${staff} disabled=${!identifiesStaff} onChange=${(event) => setClaimsStaff(event.target.checked)} />From staff
      </label>
      ${slots.map((slot) => html`<${Field} key=${slot} label="Known: ${slot}" placeholder="not known" value=${known.get(slot)}
        onChange=${(value) => setKnown(new Map(known).set(slot, value))} />`)}
    </div>
    <${Field} label="Message" rows=${2} ...${bind('text')} onKeyDown=${sendOnEnter} />
  <//>`;
}

export function Playground({ hidden, lit, onLight }) {
  const { editable } = useCanvas();
  const [turns, setTurns] = useState([]);
  const [waiting, setWaiting] = useState();
  const log = useRef();
  useEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [turns, waiting, hidden]);
  const add = (turn) => {
    setTurns((old) => [...old, turn]);
    onLight(turn);
    // Under the diagram, as on a phone, scrolling to the path would hide the reply.
    if (matchMedia('(width >= 64rem)').matches) reveal();
  };
  return html`<section class="card playground" aria-label="Playground" hidden=${hidden}>
    <header>
      <h2>Playground</h2>
      ${turns.length > 0 && !waiting && html`<button class="quiet" onClick=${() => onLight(setTurns([]))}>Start again</button>`}
    </header>
    ${editable ? html`
      <ol ref=${log} aria-live="polite">
        ${turns.map((turn) => html`<${Exchange} turn=${turn} lit=${turn === lit} onLight=${onLight} />`)}
        ${waiting && html`<li><${Sent} text=${waiting.text} /><p class="speech muted">Thinking…</p></li>`}
      </ol>
      ${turns.length === 0 && !waiting && html`<${Empty} title="Write as a contact would">
        The diagram lights the path that the message takes. It is a real run, with the agent’s tools and budget.
      <//>`}
      <${Composer} conversation=${turns.at(-1)?.conversation} onWaiting=${setWaiting} onReply=${add} />`
      : html`<${Empty} title="For operators">A message here starts a real run, so a viewer cannot send one.<//>`}
  </section>`;
}
