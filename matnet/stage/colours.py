"""The colours that the stage and the charts share. They suit colour-blind readers."""

ORANGE, BLUE = "#e67e22", "#2171b5"
CLASSES = (
    *(ORANGE, BLUE, "#009e73", "#cc79a7", "#c8b41e"),
    *("#56b4e9", "#8c564b", "#787878", "#d53c28", "#6e8c28"),
)
