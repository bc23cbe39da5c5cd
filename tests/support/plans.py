"""A task's design."""

from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.studies import make_plan


def plan_of(task, **options):
    return make_plan(catalogue()[task], options)
