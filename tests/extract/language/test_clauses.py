from tests.extract.reading import model_of


def texts(phrases):
    return [phrase.text for phrase in phrases]


def test_a_clause_separates_scope_trigger_and_condition():
    text = "While in Standby, when the lid closes, the oven shall start the fan, if it is hot."
    (clause,) = model_of(text).clauses
    said = (clause.scope.text, clause.trigger.text, clause.condition.text)
    assert said == ("in Standby", "the lid closes", "it is hot")
    assert (texts(clause.subjects), clause.action, texts(clause.objects)) == (
        ["oven"],
        "start",
        ["fan"],
    )


def test_a_passive_is_turned_round():
    (clause,) = model_of("The speed shall be reported to the display by the encoder.").clauses
    roles = (clause.subjects, clause.objects, clause.recipients)
    assert list(map(texts, roles)) == [["encoder"], ["speed"], ["display"]]


def test_joined_verbs_share_subject_and_negation():
    clauses = model_of("The hoist shall not lift the load or release the brake.").clauses
    assert [(c.action, c.negated, texts(c.subjects)) for c in clauses] == [
        ("lift", True, ["hoist"]),
        ("release", True, ["hoist"]),
    ]


def test_a_subject_is_found_without_a_comma_before_it():
    (clause,) = model_of("Upon receipt of a request the archive shall delete the file.").clauses
    assert (clause.trigger.text, texts(clause.subjects)) == ("a request", ["archive"])


def test_a_pronoun_stands_for_the_earlier_subject():
    clauses = model_of("The winch shall wind the rope. It shall log the length.").clauses
    assert texts(clauses[1].subjects) == ["winch"]


def test_a_full_stop_in_an_abbreviation_ends_no_sentence():
    (clause,) = model_of("The valve shall open after approx. 2 s of pressure.").clauses
    assert clause.limits[0].phrase.text == "2 s"
