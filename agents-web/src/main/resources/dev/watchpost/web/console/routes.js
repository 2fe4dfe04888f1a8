export const NAVIGATION = [
  ['/', 'Overview'],
  ['/agents', 'Agents'],
  ['/workflows', 'Workflows'],
  ['/runs', 'Runs'],
  ['/approvals', 'Review queue'],
  ['/alerts', 'Alerts'],
  ['/work', 'Owed work'],
  ['/trail', 'Why did this not fire?'],
  ['/skills', 'Skills'],
  ['/feedback', 'Feedback'],
  ['/backtests', 'Backtests'],
  ['/deploys', 'Deploys'],
  ['/changes', 'Changes'],
];

// The first that matches wins. A page is the default export of its file in pages/, and is given these parameters.
const PAGES = [
  ['/', 'overview'],
  ['/agents', 'agents'],
  ['/agents/[+]', 'new-agent'],
  ['/agents/:slug', 'agent'],
  ['/agents/:slug/:tab', 'agent'],
  ['/workflows', 'workflows'],
  ['/workflows/[+]', 'workflow-editor'],
  ['/workflows/:slug', 'workflow'],
  ['/workflows/:slug/edit', 'workflow-editor'],
  ['/runs', 'runs'],
  ['/runs/:id', 'run'],
  ['/approvals', 'approvals'],
  ['/alerts', 'alerts'],
  ['/alerts/:tab', 'alerts'],
  ['/work', 'work'],
  ['/work/:tab', 'work'],
  ['/trail', 'trail'],
  ['/skills', 'skills'],
  ['/skills/:owner/:name', 'skill'],
  ['/backtests', 'backtests'],
  ['/backtests/:id', 'backtest'],
  ['/feedback', 'feedback'],
  ['/deploys', 'deploys'],
  ['/changes', 'changes'],
];

export function pageAt(route) {
  for (const [pattern, file] of PAGES) {
    const match = route.match(`^${pattern.replace(/:(\w+)/g, '(?<$1>[\\w.-]+)')}$`);
    if (match) return { file, parameters: { ...match.groups } };
  }
  return { file: 'not-found', parameters: {} };
}
