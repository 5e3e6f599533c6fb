import { Lessons } from '../know/lessons.tsx';
import { Parted } from '../shell/view.tsx';
import { Board } from './board.tsx';
import { Briefs } from './briefs.tsx';
import { Graph } from './graph.tsx';
import { Log } from './log.tsx';
import { Output } from './output.tsx';
import { Spend } from './spend.tsx';
import { Timeline } from './timeline.tsx';

const PARTS = {
  board: Board,
  live: () => <Output />,
  graph: Graph,
  timeline: Timeline,
  spend: Spend,
  briefs: Briefs,
  lessons: () => <Lessons />,
  log: Log,
};

export const Watch = () => <Parted view="watch" parts={PARTS} />;
