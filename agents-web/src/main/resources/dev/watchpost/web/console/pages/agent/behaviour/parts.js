// What the nodes of the canvas share.
import { html } from '../../../lib/html.js';
import { useHasDraft } from '../../../lib/draft.js';
import { sentence } from '../../../lib/format.js';
import { useCanvas } from './config.js';
import { contentDraft, idOf } from './document.js';
import { Icon } from './icons.js';
import { Rule } from './rule.js';

/** What the lit path made of a case or branch: `{state: 'taken' | 'passed', reason}`, or nothing if it never got there. */
export function verdictOn(route, caseKey, branchKey = null) {
  if (route?.case === caseKey && (branchKey === null || route.branch === branchKey)) return { state: 'taken' };
  const lost = route?.passedOver.find((each) => each.case === caseKey && each.branch === branchKey);
  return lost ? { state: 'passed', reason: lost.reason } : {};
}

export const Verdict = ({ state, reason }) =>
  state && html`<p class="verdict">${state === 'taken' ? 'The message went here' : `Passed over: ${reason}`}</p>`;

export function Warnings({ at }) {
  const { config } = useCanvas();
  return config.warnings
    .filter(({ path }) => path === at)
    .map(({ message }) => html`<p class="notice warn">${sentence(message.replace(/^".*?" is /, ''))}</p>`);
}

/** The rule, which an operator presses to open it. */
export function RuleButton({ label, rule, opener, onOpen }) {
  const chips = html`<${Rule} rule=${rule} />`;
  return useCanvas().editable
    ? html`<button ref=${opener} type="button" class="open-rule" title="Edit the rule of ${label}" onClick=${onOpen}>
        ${chips}<${Icon} name="pencil" />
      </button>`
    : chips;
}

/** The start of a node's content, which opens the side panel. */
export function ContentButton({ label, place, content = {}, blank }) {
  const { slug, selected, select } = useCanvas();
  const { agent, branches, channels, ...fields } = content;
  const unsaved = useHasDraft(contentDraft(slug, place));
  const summary = unsaved ? 'Unsaved changes' : Object.values(fields).flat()[0];
  return html`<button type="button" class="open-content ${unsaved ? 'unsaved' : ''} ${summary ? '' : 'blank'}" aria-label="Content of ${label}"
    aria-expanded=${selected === idOf(place)} onClick=${() => select(place)}><${Icon} name="text" /><span>${summary ?? blank}</span></button>`;
}
