import { html, useState } from '../../lib/html.js';
import { api, path, useLoader, withQuery } from '../../lib/api.js';
import { number } from '../../lib/format.js';
import { ConfirmButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { Card, Chip, Empty, Loaded, Meter, Notice, Time } from '../../lib/ui.js';

const CORE = '/memories/core/';
const FOLDERS = [['/memories/notes/', 'Notes: read when needed'], [CORE, 'Core: in every prompt']];

function EntryForm({ entry, place, caps, save, onClose }) {
  const [{ folder, name, content }, bind, , draft] = useFields({ folder: FOLDERS[0][0], name: '', content: entry?.content ?? '' }, `${place}/${entry?.path ?? '+'}`);
  const bytes = new Blob([content]).size;
  const send = () => save({ path: entry?.path ?? folder + name.trim(), content, previous: entry?.content }).then(onClose);
  return html`<${Form} submit="Save" draft=${draft} onCancel=${onClose} onSubmit=${send}>
    ${!entry && html`<div class="fields">
      <${Field} label="Kind" options=${FOLDERS} ...${bind('folder')} />
      <${Field} label="Name" placeholder="tone.md" code required ...${bind('name')} />
    </div>`}
    <${Field} label="Content" rows="10" code required ...${bind('content')} />
    <${Meter} label="Size" used=${bytes} cap=${caps.entryBytes}>${number(bytes)} of ${number(caps.entryBytes)} bytes<//>
  <//>`;
}

export default function Memory({ agent, reload }) {
  const resource = path`agents/${agent.slug}/memory`;
  const memory = useLoader(agent.definition.status, () => api('GET', resource));
  const [evicted, setEvicted] = useState();
  const reread = async () => {
    if ((await api('GET', resource)).shadow === memory.data.shadow) await memory.reload();
    else await reload();
  };
  // A change names the memory that is shown, so the server refuses it if the agent has gone live or into shadow since.
  const shown = withQuery(resource, { shadow: `${memory.data?.shadow}` });
  const change = (method, address, body) => api(method, address, body).catch(async (error) => {
    if (error.status === 409) await reread();
    throw error;
  });
  const save = (body) => change('PUT', shown, body).then((result) => setEvicted(result.evicted)).then(memory.reload);
  const remove = (entry) => change('DELETE', withQuery(shown, { path: entry.path })).then(memory.reload);
  return html`<${Loaded} of=${memory}>${({ items, shadow, caps }) => {
    const form = (entry) => (close) => html`<${EntryForm} entry=${entry} place=${shown} caps=${caps} save=${save} onClose=${close} />`;
    const coreBytes = items.filter((entry) => entry.path.startsWith(CORE)).reduce((total, entry) => total + entry.bytes, 0);
    return html`
      ${shadow && html`<${Notice}><p>This agent is in shadow, so this is its shadow memory. Its live memory is kept apart, and returns when it goes live.</p><//>`}
      ${evicted && html`<${Notice} tone="warn"><p>To make room, <code>${evicted}</code> was dropped.</p><//>`}
      <div class="with-side">
        <${Card} title="Entries" flush aside=${html`<${DialogButton} label="Add entry" wide>${form()}<//>`}>
          ${!items.length && html`<${Empty} title="It remembers nothing yet">What the agent writes with its memory tools shows here.<//>`}
          <ul class="list">${items.map((entry) => html`<li key=${entry.path}><div class="grow stack tight">
            <div class="row">
              <code><strong>${entry.path}</strong></code>
              ${entry.path.startsWith(CORE) && html`<${Chip} tone="info">Core<//>`}
              <small class="grow">used <${Time} at=${entry.lastUsed} /></small>
              <${DialogButton} label="Edit" kind="quiet" title=${entry.path} wide>${form(entry)}<//>
              <${ConfirmButton} label="Delete" kind="quiet" title="Delete this entry?" danger onConfirm=${() => remove(entry)}>
                The agent forgets <code>${entry.path}</code>. This cannot be undone.
              <//>
            </div>
            <pre tabindex="0">${entry.content}</pre>
          </div></li>`)}</ul>
        <//>
        <${Card} title="Caps">
          <${Meter} label="Entries" used=${items.length} cap=${caps.entries}>${items.length} of ${caps.entries}<//>
          <${Meter} label="Core" used=${coreBytes} cap=${caps.coreBytes}>${number(coreBytes)} of ${number(caps.coreBytes)} bytes<//>
          <small>When it is full, the note that was used longest ago makes room. Core entries are never dropped.</small>
        <//>
      </div>`;
  }}<//>`;
}
