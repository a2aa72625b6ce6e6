import "../common/theme.css";
import "./studio.css";
import { h, render } from "preact";
import { ignoreLateImeKeys } from "../common/ime";
import { Studio } from "./studio";

ignoreLateImeKeys();
render(h(Studio, {}), document.body);
