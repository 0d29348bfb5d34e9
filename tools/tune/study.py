"""Lends Optuna to `podium tune`: one JSON request per line on stdin, one JSON reply per line on stdout."""

import json
import os
import sqlite3
import sys
import warnings

try:
    import optuna
    import scipy.stats  # noqa: F401 (the Wilcoxon pruner needs it)
    from optuna.pruners import WilcoxonPruner
    from optuna.trial import TrialState
except ImportError as error:
    print(json.dumps({"missing": str(error)}))
    sys.exit()

# Optuna's default. A trial dropped by mistake costs little, since its neighbours will be tried.
PRUNING_P = 0.1
# Trials drawn at random before the sampler trusts its model.
RANDOM_TRIALS = 8
# When the rules change, this many of the best trials are run again first.
TRIALS_TAKEN_UP = 5


def distribution(dimension):
    kind = optuna.distributions.IntDistribution if dimension["integer"] else optuna.distributions.FloatDistribution
    return kind(dimension["low"], dimension["high"], log=dimension["log"])


def damage_behind(error):
    """SQLite's words for a corrupt file, if that is what caused the error."""
    while error and type(error) is not sqlite3.DatabaseError:
        error = error.__cause__ or error.__context__
    return error and str(error)


class Session:
    """Each method answers the request of its name. A trial's values are gains: higher is better."""

    def open(self, file, name, space, defaults, gains):
        """Opens or begins the study. A new one takes up the best of the file's last other, and returns its trial count."""
        self.space = {dimension["name"]: distribution(dimension) for dimension in space}
        # By its bare name, since a path may hold characters that mean something in a URL.
        os.chdir(os.path.dirname(file))
        storage = f"sqlite:///{os.path.basename(file)}"
        self.study = optuna.create_study(storage=storage, study_name=name, direction="maximize", load_if_exists=True)
        for trial in self.study.get_trials(states=[TrialState.RUNNING]):
            self.study.tell(trial.number, state=TrialState.FAIL)
        earlier = []
        if not self.study.trials:
            # The defaults have been run already. As trial 0 they give the pruner something to compare with.
            self.study.add_trial(
                optuna.trial.create_trial(
                    params=defaults,
                    distributions={key: self.space[key] for key in defaults},
                    value=sum(gains) / len(gains),
                    intermediate_values=dict(enumerate(gains)),
                    user_attrs={"whole": True},
                )
            )
            others = [other for other in optuna.get_all_study_names(storage) if other != name]
            if others:
                other = optuna.load_study(storage=storage, study_name=others[-1])
                earlier = other.get_trials(states=[TrialState.COMPLETE])[1:]
                for trial in sorted(earlier, key=lambda trial: -trial.value)[:TRIALS_TAKEN_UP]:
                    self.study.enqueue_trial(trial.params)
        # A resumed study must not draw the same random trials again.
        seed = len(self.study.trials)
        self.study.sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=RANDOM_TRIALS, multivariate=True)
        self.study.pruner = WilcoxonPruner(p_threshold=PRUNING_P)
        return len(earlier)

    def trials(self):
        return [
            {"number": trial.number, "parameters": trial.params, "gain": trial.value, "whole": trial.user_attrs["whole"]}
            for trial in self.study.get_trials(deepcopy=False, states=[TrialState.COMPLETE])
        ]

    def ask(self):
        self.trial = self.study.ask(self.space)
        return {"number": self.trial.number, "parameters": self.trial.params}

    def report(self, step, gain):
        self.trial.report(gain, step)
        return self.trial.should_prune()

    def tell(self, gain, whole):
        # A dropped trial is told its mean so far rather than marked as pruned, so that the sampler learns from it.
        # It must stay behind the best, whose values on every case the pruner relies on.
        self.trial.set_user_attr("whole", whole)
        self.study.tell(self.trial, gain if whole else min(gain, self.study.best_value - 1e-12))


warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)
session = Session()
print(json.dumps({"value": None}), flush=True)
for line in sys.stdin:
    method, arguments = json.loads(line)
    try:
        reply = {"value": getattr(session, method)(**arguments)}
    except Exception as error:
        reply = {"damaged": damage_behind(error)}
        if not reply["damaged"]:
            raise
    print(json.dumps(reply), flush=True)
