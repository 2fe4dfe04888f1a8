// Controls. Those that change something are not shown to viewers, whom the server would refuse.
import { html, useContext, useEffect, useId, useRef, useState } from './html.js';
import { Directory, useAction, useIsOperator } from './api.js';
import { Clashes } from './conflict.js';
import { words } from './format.js';
import { Problem, useInView } from './ui.js';

export { useFields } from './draft.js';

/** A labelled input: a text area if it has `rows`, and a menu if it has `options`, each a value or `[value, label]`. */
export function Field({ label, hint, rows, options, code, value, onChange, ...rest }) {
  const id = useId();
  const shared = {
    id,
    value: value ?? '',
    class: code && 'code',
    'aria-describedby': hint && `${id}-hint`,
    [options ? 'onChange' : 'onInput']: (event) => onChange(event.target.value),
    ...rest,
  };
  const option = (each) => (Array.isArray(each) ? each : [each, words(each)]);
  const menu = () => html`<select ...${shared}>${options.map(option).map(([key, text]) => html`<option value=${key}>${text}</option>`)}</select>`;
  return html`<div class="field">
    <label for=${id}>${label}</label>
    ${options ? menu() : html`<${rows ? 'textarea' : 'input'} rows=${rows} spellcheck=${!code} ...${shared} />`}
    ${hint && html`<small id="${id}-hint">${hint}</small>`}
  </div>`;
}

/** A menu of the agents and workflows. `none` is what choosing none of them is called. */
export function AgentField({ none, ...props }) {
  const options = [...useContext(Directory).values()].map((each) => [each.slug, each.name]);
  return html`<${Field} label="Agent" options=${[['', none], ...options]} ...${props} />`;
}

export const Switch = ({ label, checked, disabled, onChange }) => html`<button type="button" class="switch" role="switch"
  aria-label=${label} aria-checked=${checked} disabled=${disabled} onClick=${() => onChange(!checked)} />`;

/**
 * A form that waits for `onSubmit`, and brings into view why it failed. Given the `draft` of useFields, it sends nothing
 * while a field clashes, and drops the draft once it is sent or cancelled. `labels` and `show` are those of Clashes.
 */
export function Form({ submit, danger, draft, labels, show, onSubmit, onCancel, children }) {
  const action = useAction(async () => {
    if (draft?.clashes.length) throw new Error('Not saved: first choose between their change and yours.');
    await onSubmit();
    draft?.discard();
  });
  const send = (event) => {
    event.preventDefault();
    action.run();
  };
  const cancel = () => {
    draft?.discard();
    onCancel();
  };
  const trouble = useInView(action.error);
  return html`<form class="stack" onSubmit=${send}>
    ${draft?.resumed && html`<div class="notice info">
      <p>This is what you typed earlier. It is not saved.</p><button type="button" class="quiet" onClick=${draft.discard}>Discard</button>
    </div>`}
    ${children}
    ${draft && !action.busy && html`<${Clashes} clashes=${draft.clashes} labels=${labels} show=${show} />`}
    ${action.error && html`<div ref=${trouble} class="trouble"><${Problem} error=${action.error} /></div>`}
    <div class="row end">
      ${onCancel && html`<button type="button" onClick=${cancel}>Cancel</button>`}
      <button class=${danger ? 'danger' : 'primary'} aria-busy=${action.busy}>${submit}</button>
    </div>
  </form>`;
}

/** A modal dialog, open while it is rendered. The browser keeps the focus inside it, and closes it on Escape. */
function Dialog({ title, wide, onClose, children }) {
  const dialog = useRef();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    return () => setTimeout(() => opener.focus());
  }, []);
  return html`<dialog ref=${dialog} class=${wide && 'wide'} aria-label=${title} onClose=${onClose}><h2>${title}</h2>${children}</dialog>`;
}

/** An operator's button that opens a dialog. Its child is given the function that closes it. */
export function DialogButton({ label, title = label, kind, wide, children }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return useIsOperator() && html`
    <button type="button" class=${kind} onClick=${() => setOpen(true)}>${label}</button>
    ${open && html`<${Dialog} title=${title} wide=${wide} onClose=${close}>${children(close)}<//>`}`;
}

/** An operator's button that asks first. Its children say what will happen. */
export const ConfirmButton = ({ label, title, kind, danger, onConfirm, children }) =>
  html`<${DialogButton} label=${label} title=${title} kind=${kind}>${(close) => html`
    <${Form} submit=${label} danger=${danger} onCancel=${close} onSubmit=${async () => close(await onConfirm())}><p>${children}</p><//>`}<//>`;

/** An operator's button that acts at once, and shows a failure in a dialog. */
export function ActionButton({ kind, onClick, children }) {
  const [error, setError] = useState();
  const action = useAction(() => onClick().catch(setError));
  return useIsOperator() && html`
    <button type="button" class=${kind} aria-busy=${action.busy} onClick=${() => action.run()}>${children}</button>
    ${error && html`<${Dialog} title="That did not work" onClose=${() => setError()}>
      <${Form} submit="Close" onSubmit=${() => setError()}><${Problem} error=${error} /><//>
    <//>`}`;
}
