/** Plotly takes every touch for a drag, so a finger could neither scroll past a chart nor pick a mark. */

/** @param {Event} event */
function keepFromPlotly(event) {
  if (event.target instanceof Element && event.target.closest(".js-plotly-plot .draglayer")) {
    event.stopPropagation();
  }
}

addEventListener("touchstart", keepFromPlotly, { capture: true });
