from matnet.ui.components import slow_scripts


def test_streamlit_keeps_its_chart_and_table_scripts_where_they_are_looked_for():
    names = [script.split(".")[0] for script in slow_scripts()]
    assert names == ["static/js/PlotlyChart", "static/js/DataFrame"]
