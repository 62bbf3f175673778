import { applyTheme } from "../parts/theme.js";

applyTheme();
