import { html } from '../lib/html.js';
import { PageHeader, Tabs } from '../lib/ui.js';
import Episodes from './alerts/episodes.js';
import Messages from './alerts/messages.js';
import Silences from './alerts/silences.js';
import Subjects from './alerts/subjects.js';

const TABS = { messages: ['Messages', Messages], subjects: ['Flagged tickets', Subjects], episodes: ['Episodes', Episodes], silences: ['Silences', Silences] };

export default function Alerts({ tab, query }) {
  const current = Object.hasOwn(TABS, tab) ? tab : 'messages';
  return html`
    <${PageHeader} title="Alerts" />
    <${Tabs} current="#/alerts/${current}" tabs=${Object.entries(TABS).map(([name, [label]]) => [`#/alerts/${name}`, label])} />
    <${TABS[current][1]} query=${query} />`;
}
