import { html } from '../lib/html.js';
import { useGet } from '../lib/api.js';
import { number } from '../lib/format.js';
import { PageHeader, Tabs } from '../lib/ui.js';
import Breakers from './work/breakers.js';
import Owed from './work/owed.js';
import Undelivered from './work/undelivered.js';

// For each tab: its label, the health's count of it, and what draws it.
const TABS = {
  parked: ['Parked', 'parkedWork', Owed],
  waiting: ['Waiting', 'owedWork', Owed],
  undelivered: ['Undelivered messages', 'undeliveredMessages', Undelivered],
};

export default function Work({ tab }) {
  const current = Object.hasOwn(TABS, tab) ? tab : 'parked';
  const health = useGet('health', 5);
  const tabs = Object.entries(TABS).map(([name, [label, total]]) => [`#/work/${name}`, health.data ? `${label} (${number(health.data[total])})` : label]);
  return html`
    <${PageHeader} title="Owed work" lead="What a failure or a limit left undone. It stays here until it is done, or somebody dismisses it." />
    <${Breakers} />
    <${Tabs} current="#/work/${current}" tabs=${tabs} />
    <${TABS[current][2]} key=${current} state=${current} onChange=${health.reload} />`;
}
