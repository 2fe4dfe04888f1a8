// A rule as predicate chips: to read, and to edit.
import { html, useLayoutEffect, useRef } from '../../../lib/html.js';
import { useCanvas } from './config.js';
import { Icon } from './icons.js';

const KINDS = {
  'text-matches': { name: 'Keywords', lead: 'text has', blank: () => ({ keywords: [] }) },
  'channel-is': { name: 'Channel', lead: 'channel is', blank: (config) => ({ channel: config.channels[0].name }) },
  'sender-is-staff': { name: 'Staff', lead: 'sender is', blank: () => ({}) },
  'slot-present': { name: 'Known fact', lead: 'we know', blank: () => ({ slot: '' }) },
};

const shown = (keyword) => (keyword === keyword.trim() ? keyword : `“${keyword}”`);

const valuesOf = ({ keywords, channel, slot }) => keywords?.map(shown) ?? [channel ?? slot ?? 'staff'];

export const ruleText = (rule) =>
  rule.map(settled).map((predicate) => `${KINDS[predicate.kind].lead} ${valuesOf(predicate).join(' or ')}`).join(', and\n') || 'always';

export const Rule = ({ rule }) => html`<span class="rule">
  ${rule.length === 0 && html`<span class="predicate">always</span>`}
  ${rule.map((predicate, i) => html`
    ${i > 0 && html`<span class="and"> and </span>`}
    <span class="predicate">${KINDS[predicate.kind].lead} ${valuesOf(predicate).map((value, n) => html`${n > 0 && ' or '}<b>${value}</b>`)}</span>`)}
</span>`;

/** Commas, of any script, part keywords. Quotes keep a comma, or the spaces around a word. */
const parse = (typed) => [...typed.matchAll(/\s*["“”]([^"“”]+)["“”]\s*(?:[,，、､،]|$)|([^,，、､،]+)/g)]
  .map(([, quoted, plain]) => quoted ?? plain.trim())
  .filter(Boolean);

/** A predicate with the keywords that are typed but not yet entered among its own. */
export function settled({ typed = '', ...predicate }) {
  return predicate.keywords ? { ...predicate, keywords: [...new Set([...predicate.keywords, ...parse(typed)])] } : predicate;
}

const Remove = ({ what, onClick }) =>
  html`<button type="button" class="remove" aria-label="Remove ${what}" onClick=${onClick}><${Icon} name="cross" /></button>`;

function Keywords({ predicate, onChange }) {
  const input = useRef();
  const enter = (event) => {
    if (event.key !== 'Enter' || event.isComposing || !predicate.typed) return;
    event.preventDefault();
    onChange(settled(predicate));
  };
  const remove = (keyword) => {
    onChange({ ...predicate, keywords: predicate.keywords.filter((each) => each !== keyword) });
    input.current.focus();
  };
  return html`
    ${predicate.keywords.map((keyword) => html`<b class="keyword">${shown(keyword)}<${Remove} what=${keyword} onClick=${() => remove(keyword)} /></b>`)}
    <input ref=${input} aria-label="Keywords" placeholder="keyword, another" value=${predicate.typed ?? ''} onKeyDown=${enter}
      onInput=${(event) => onChange({ ...predicate, typed: event.target.value })} />`;
}

function Operand({ predicate, onChange }) {
  const { config } = useCanvas();
  const set = (name) => (event) => onChange({ ...predicate, [name]: event.target.value });
  switch (predicate.kind) {
    case 'text-matches':
      return html`<${Keywords} predicate=${predicate} onChange=${onChange} />`;
    case 'channel-is':
      return html`<select aria-label="Channel" value=${predicate.channel} onChange=${set('channel')}>
        ${[...new Set([...config.channels.map(({ name }) => name), predicate.channel])].map((name) => html`<option value=${name}>${name}</option>`)}
      </select>`;
    case 'slot-present':
      return html`<input aria-label="Slot" placeholder="a slot, such as budget" required value=${predicate.slot} onInput=${set('slot')} />`;
    default:
      return html`<b>staff</b>`;
  }
}

export function RuleEditor({ rule, onChange }) {
  const { config } = useCanvas();
  const fieldset = useRef();
  const size = useRef(rule.length);
  useLayoutEffect(() => {
    if (rule.length !== size.current) [...fieldset.current.querySelectorAll('.predicate')].at(-1)?.querySelector('input, select')?.focus();
    size.current = rule.length;
  }, [rule.length]);
  return html`<fieldset ref=${fieldset} class="rule-editor">
    <legend>When all of these hold</legend>
    ${rule.length === 0 && html`<small>With no condition, it takes every message that gets this far.</small>`}
    ${rule.map((predicate, i) => html`<div class="predicate">
      <div>${KINDS[predicate.kind].lead}<${Operand} predicate=${predicate} onChange=${(changed) => onChange(rule.with(i, changed))} /></div>
      <${Remove} what="condition ${i + 1}" onClick=${() => onChange(rule.toSpliced(i, 1))} />
    </div>`)}
    ${rule.some(({ keywords }) => keywords) && html`<small>Any one keyword will do, in any letter case. Quotes keep spaces and commas: <code class="nowrap">" art "</code></small>`}
    <div class="row tight">
      ${Object.entries(KINDS).map(([kind, { name, blank }]) => html`
        <button type="button" class="add" aria-label="Add condition: ${name}" onClick=${() => onChange([...rule, { kind, ...blank(config) }])}>
          <${Icon} name="plus" />${name}
        </button>`)}
    </div>
  </fieldset>`;
}
