// The form that a case or branch turns into, in its place on the canvas.
import { html, useLayoutEffect, useRef, useState } from '../../../lib/html.js';
import { ApiError } from '../../../lib/api.js';
import { Field, Form, useFields } from '../../../lib/forms.js';
import { useCanvas } from './config.js';
import { keyFor } from './document.js';
import { RuleEditor, ruleText, settled } from './rule.js';

/** The server's paths, as the form's own fields. */
function inFormTerms({ path, message }) {
  const condition = path.match(/(?:predicates|entersWhen)\[(\d+)]/);
  const field = condition ? `Condition ${Number(condition[1]) + 1}` : { key: 'Key', label: 'Name' }[path.split('.').at(-1)];
  return field ? { message: `${field}: ${message}` } : { path, message };
}

/** `[open, setOpen, opener]`. When the editor closes, the focus goes back to the button that has the ref `opener`. */
export function useEditor() {
  const [open, setOpen] = useState(false);
  const opener = useRef();
  const wasOpen = useRef(false);
  useLayoutEffect(() => {
    if (wasOpen.current && !open) opener.current?.focus();
    wasOpen.current = open;
  }, [open]);
  return [open, setOpen, opener];
}

/** Edits `{key, label, rule}`. A node with no key is new, and one with no rule cannot have one. `within` is a branch's case. */
export function NodeEditor({ node, within = '', submit, onSave, onClose }) {
  const place = `agent/${useCanvas().slug}/node/${within}/${node.key ?? '+'}`;
  const [{ label, typedKey, rule }, bind, , draft] = useFields({ label: node.label ?? '', rule: node.rule }, place);
  const key = node.key ?? typedKey?.text ?? keyFor(label);
  // Wrapped, so that a key which was cleared is not taken for one that was never typed.
  const setKey = (text) => bind('typedKey').onChange({ text });
  const box = useRef();
  useLayoutEffect(() => box.current.querySelector('input').focus(), []);
  async function send() {
    try {
      await onSave({ key, label, rule: rule?.map(settled) });
    } catch (error) {
      throw new ApiError(error.status, { detail: error.message, errors: error.errors?.map(inFormTerms) });
    }
    onClose();
  }
  return html`<div ref=${box} class="node editing" onKeyDown=${(event) => event.key === 'Escape' && onClose()}>
    <${Form} submit=${submit} draft=${draft} labels=${{ label: 'Name' }} show=${(value, name) => (name === 'rule' ? ruleText(value) : value)} onSubmit=${send} onCancel=${onClose}>
      <div class="fields">
        <${Field} label="Name" required autocomplete="off" ...${bind('label')} />
        ${!node.key && html`<${Field} label="Key" hint="Recorded on each run; it cannot change." code required value=${key} onChange=${setKey} />`}
      </div>
      ${rule && html`<${RuleEditor} rule=${rule} onChange=${bind('rule').onChange} />`}
    <//>
  </div>`;
}
