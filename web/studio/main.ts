import "../common/theme.css";
import "./studio.css";
import { h, render } from "preact";
import { Studio } from "./studio";

render(h(Studio, {}), document.body);
