// The report: the model and its pictures are in the page itself.

import { app } from "./app.js";
import { loadModel } from "./model.js";
import { start } from "./shell.js";

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

app.picture = async (diagram) => embedded(`picture-${diagram.slug}`);
loadModel(embedded("data"));
start();
