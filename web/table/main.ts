import "../common/theme.css";
import "./styles/shell.css";
import "./styles/cards.css";
import "./styles/panels.css";
import "./styles/controls.css";
import "./styles/questions.css";
import "./styles/zones.css";
import "./styles/surface.css";
import { h, render } from "preact";
import { ignoreLateImeKeys } from "../common/ime";
import { Table } from "./table";
import { App } from "./ui/app";

ignoreLateImeKeys();
render(h(App, { table: new Table() }), document.body.appendChild(document.createElement("div")));
