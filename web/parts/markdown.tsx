import MarkdownIt from 'markdown-it';
import { useMemo } from 'preact/hooks';

// HTML stays text, and an image stays a link: nothing that is stored can make the page fetch or run anything.
const markdown = new MarkdownIt({ html: false }).disable('image');
markdown.validateLink = (url) => /^https?:\/\//i.test(url);
markdown.core.ruler.push('fit-the-page', ({ tokens }) => {
  for (const token of tokens.flatMap((block) => [block, ...(block.children ?? [])])) {
    if (token.type === 'link_open') token.attrs?.push(['target', '_blank'], ['rel', 'noreferrer']);
    if (token.type === 'th_open' || token.type === 'td_open') token.attrs = null;
  }
});

export function Markdown({ text }: { text: string }) {
  const html = useMemo(() => markdown.render(text.replace(/^\ufeff/, '')), [text]);
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}
