import { render } from 'preact';
import { followServer } from './link/pulse.ts';
import { App } from './shell/app.tsx';
import './styles/base.css';
import './styles/parts.css';
import './styles/marks.css';
import './styles/prose.css';
import './styles/strip.css';
import './styles/overlays.css';
import './styles/shell.css';
import './styles/watch.css';
import './styles/charts.css';
import './styles/drawer.css';
import './styles/owner.css';

followServer();
render(<App />, document.body);
