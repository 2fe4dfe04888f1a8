import { html } from '../lib/html.js';
import { api, path } from '../lib/api.js';
import { Card, go, PageHeader } from '../lib/ui.js';
import Editor from './agent/editor.js';

const BLANK = { status: 'shadow', tools: [], watch: [], triggers: [], verdicts: 'explicit', limits: { alerts_per_hour: 100 } };

const create = async (definition) => go(path`/agents/${(await api('POST', 'agents', definition)).slug}/triggers`);

export default () => html`
  <${PageHeader} title="New agent" back=${['#/agents', 'Agents']} lead="In shadow it runs and posts nothing, so you can see what it would do first." />
  <${Card}><${Editor} definition=${BLANK} submit="Create" onSave=${create} /><//>`;
