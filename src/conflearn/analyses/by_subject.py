"""Set each subject's fitted parameters beside their measures, and contrast them all."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from conflearn.analyses.analysed import Tables, labelled
from conflearn.analyses.contrasts import contrast_table, contrast_values, on_test_scale
from conflearn.analyses.measures import subject_rows
from conflearn.analyses.registry import chosen
from conflearn.fitting.choosing import chosen_observers
from conflearn.fitting.conditions import crossed_conditions
from conflearn.fitting.fits_table import models_of
from conflearn.fitting.own_fits import own_fits
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.study import Study


@dataclass(frozen=True)
class BySubject:
    study: Study  # as prepared
    measures: pd.DataFrame
    observers: Mapping[str, Observer]  # whose parameters join the measures
    response_models: Mapping[str, ResponseModel]

    @classmethod
    def of(cls, study: Study, measures: pd.DataFrame, fits: pd.DataFrame | None = None) -> "BySubject":
        """With the models of these fits, or else with the study's own."""
        if fits is None:
            return cls(study, measures, chosen_observers(study), study.response_models)
        observers, named = models_of(fits, study)
        models = {
            kind: study.response_models[kind] if each.least_squares else each for kind, each in named.items()
        }
        return cls(study, measures, observers, models)

    def subjects(self) -> pd.DataFrame:
        everyone = self.study.before_exclusion or self.study
        conditions, fits = crossed_conditions(everyone)[0], self.study.fits
        if self.observers and (conditions or fits is None):
            fits = own_fits(everyone, self.observers, self.response_models, conditions)
        return subject_rows(self.study, self.measures, fits)

    def tables(self) -> Tables:
        study, subjects = self.study, self.subjects()
        tested, logged = on_test_scale(subjects, self.observers, self.response_models)
        nouns = {
            test: said.measure for each in chosen(study) for test, said in each.statements(study).items()
        }
        contrasts = contrast_table(tested, study, logged, nouns)
        values = contrast_values(tested, contrasts, study.descriptor)
        return labelled({"subjects": subjects, "contrasts": contrasts, "contrast_values": values}, study)
