/** What every page loads. Each part only adds to a page that already reads whole. */

import { showProgress } from "./answers/progress";
import { Store } from "./answers/store";
import { all, siteURL } from "./dom";
import { enhanceTowers } from "./figures/towers";
import { enhanceTrace } from "./figures/trace";
import { enhanceCell } from "./playground/cell";
import { enhanceExercise } from "./playground/exercise";
import { Playground } from "./playground/playground";
import { listSharedContents, markCurrentSection } from "./reading/contents";
import { addCopyButton } from "./reading/copy";
import { enableArrowKeys } from "./reading/keys";
import { enhancePrediction } from "./reading/predict";
import { enableSearch } from "./reading/search";
import { enableTheme } from "./reading/theme";

enableTheme();
enableSearch();
enableArrowKeys();
listSharedContents();
markCurrentSection();

const store = new Store(siteURL().pathname);
const playground = new Playground();
showProgress(store);
for (const exercise of all("section.exercise")) enhanceExercise(exercise, playground, store);
for (const code of all(".code")) addCopyButton(code);
for (const cell of all(".cell[data-cell]")) enhanceCell(cell, playground);
for (const prediction of all<HTMLDetailsElement>("details.predict")) enhancePrediction(prediction);
for (const towers of all(".towers[data-board]")) enhanceTowers(towers);
for (const trace of all(".trace[data-stdout]")) enhanceTrace(trace);
