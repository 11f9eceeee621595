import numpy as np
import pandas as pd
import pytest
from sklearn import dummy, metrics

from matnet import Run
from matnet.analysis.evaluation import evaluate
from matnet.runs.model import predict
from tests.data.frames import frame


def trained(data, **settings):
    run = Run(data, curve=True, **settings)
    run.train()
    return run


def noise(rows, columns):
    random = np.random.RandomState(0)
    table = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    return table.assign(label=random.choice(["a", "b"], rows))


def truth_and_answers(run, rows):
    cells = frame(run.dataset.schema).loc[rows.numbers]
    return cells[run.dataset.schema.targets[0]], predict(run, cells).answers.iloc[:, 0]


def test_figures_for_classes_agree_with_scikit_learn():
    run = trained("iris", epochs=2)
    found, (actual, said) = evaluate(run), truth_and_answers(run, run.dataset.test)
    assert found.test.score == metrics.accuracy_score(actual, said) < 1
    assert found.test.baseline == pytest.approx(1 / 3)
    assert np.array_equal(found.test.confusion, metrics.confusion_matrix(actual, said))
    theirs = metrics.precision_recall_fscore_support(
        actual, said, average=None, zero_division=np.nan
    )
    ours = pd.DataFrame(found.per_class(found.test))[["Precision", "Recall", "F1", "Rows"]]
    np.testing.assert_allclose(ours.T, theirs)
    wrong = (actual != said).to_numpy()
    assert wrong[found.worst(found.test, wrong.sum())].all()


def test_figures_for_numbers_agree_with_scikit_learn():
    run = trained("hills", epochs=5)
    found, (actual, said) = evaluate(run), truth_and_answers(run, run.dataset.test)
    train = run.dataset.train
    guesses = (
        dummy.DummyRegressor().fit(train.inputs, train.actual).predict(run.dataset.test.inputs)
    )
    assert found.test.score == pytest.approx(metrics.r2_score(actual, said))
    assert found.test.baseline == pytest.approx(metrics.r2_score(actual, guesses))
    assert found.worst(found.test, 3).tolist() == np.argsort(-abs(actual - said))[:3].tolist()


@pytest.mark.parametrize("name", ["xor", "iris", "penguins", "sine"])
def test_a_good_network_gets_no_warning(name):
    assert evaluate(trained(name)).warnings == ()


def test_noise_learnt_by_heart_is_overfitted_and_no_better_than_the_baseline():
    run = trained(noise(150, 20), epochs=60, learning_rate=0.01, batch=16, l2=0)
    found = evaluate(run)
    assert "overfitted" in found.warnings[0]
    assert "better than the baseline" in found.warnings[1]
    losses = []
    for epoch in range(61):
        run.seek(epoch * run.per_epoch)
        losses.append(run.timeline.recipe.cost(run.snapshot.state[0], test=True))
    assert found.best_epoch == np.argmin(losses) < 30


def test_an_untrained_network_says_so_and_a_line_cannot_beat_guessing_on_xor():
    assert "not trained" in evaluate(Run("xor")).warnings[0]
    found = evaluate(trained("xor", hidden="none", batch="all", init="zero", epochs=20))
    assert found.test is None
    assert "no better than the baseline" in found.warnings[0]


def test_a_score_is_written_as_100_percent_only_without_a_mistake():
    written = evaluate(Run("xor")).written
    assert [written(1), written(0.99999), written(None)] == ["100.0%", "99.9%", "undefined"]
