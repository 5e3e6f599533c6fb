import { Words } from './basics.tsx';

/** Past this many characters, large bold type is a wall. */
const LONGEST = 120;

/** Someone's text of any length as a heading, with its later lines set below. None of it is cut. */
export function Headline({ text, as: Heading, href }: { text: string; as: 'h1' | 'h2'; href?: string }) {
  const [first = '', ...rest] = text.trim().split('\n');
  return (
    <>
      <Heading class={first.length > LONGEST ? 'headline long' : 'headline'}>
        {href ? <a href={href}>{first}</a> : first}
      </Heading>
      {rest.length > 0 && (
        <p class="lines">
          <Words text={rest.join('\n').trim()} />
        </p>
      )}
    </>
  );
}
