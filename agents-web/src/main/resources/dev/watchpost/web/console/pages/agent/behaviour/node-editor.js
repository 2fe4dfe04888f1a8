// The form that a case or branch turns into, in its place on the canvas.
import { html, useLayoutEffect, useRef, useState } from '../../../lib/html.js';
import { ApiError } from '../../../lib/api.js';
import { Field, Form } from '../../../lib/forms.js';
import { keyFor } from './document.js';
import { RuleEditor, settled } from './rule.js';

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

/** Edits `{key, label, rule}`. A node with no key is new, and one with no rule cannot have one. */
export function NodeEditor({ node, submit, onSave, onClose }) {
  const [label, setLabel] = useState(node.label ?? '');
  const [typedKey, setTypedKey] = useState();
  const [rule, setRule] = useState(node.rule);
  const key = node.key ?? typedKey ?? keyFor(label);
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
    <${Form} submit=${submit} onSubmit=${send} onCancel=${onClose}>
      <div class="fields">
        <${Field} label="Name" required autocomplete="off" value=${label} onChange=${setLabel} />
        ${!node.key && html`<${Field} label="Key" hint="Recorded on each run; it cannot change." code required value=${key} onChange=${setTypedKey} />`}
      </div>
      ${rule && html`<${RuleEditor} rule=${rule} onChange=${setRule} />`}
    <//>
  </div>`;
}
