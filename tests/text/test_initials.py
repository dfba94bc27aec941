from reqloom.text.initials import unstated_abbreviations


def found(text, defined=()):
    return list(unstated_abbreviations(text, defined))


def test_an_abbreviation_in_use_meets_the_one_name_that_spells_it():
    text = "Monitor and Control starts the run. M&C stops it, and M&C logs it."
    assert found(text) == [("Monitor and Control", "M&C")]


def test_two_fitting_names_or_a_definition_leave_it_alone():
    assert not found("Power Supply Unit, Pump Safety Unit. The PSU hums. The PSU stops.")
    assert not found("Power Supply Unit. The PSU hums. The PSU stops.", defined={"PSU"})
