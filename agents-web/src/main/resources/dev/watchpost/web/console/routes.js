export const NAVIGATION = [
  ['/agents', 'Agents'],
];

// The first that matches wins. A page is the default export of its file in pages/, and is given these parameters.
const PAGES = [
  ['/', 'agents'],
  ['/agents', 'agents'],
  ['/agents/:slug', 'agent'],
  ['/agents/:slug/:tab', 'agent'],
];

export function pageAt(route) {
  for (const [pattern, file] of PAGES) {
    const match = route.match(`^${pattern.replace(/:(\w+)/g, '(?<$1>[\\w.-]+)')}$`);
    if (match) return { file, parameters: { ...match.groups } };
  }
  return { file: 'not-found', parameters: {} };
}
