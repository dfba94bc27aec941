from tests.extract.reading import edges, model_of, names

CLUB = (
    "A club has several members. Each member has a name and an address. "
    "A member can book several courts. The number and the price of each court are stored. "
    "There are two kinds of members: junior members and senior members."
)


def test_the_recurring_nouns_of_a_business_are_its_blocks():
    model = model_of(CLUB, "bdd")
    assert ("Member", "Court", "1..*") in edges(model, "association", "multiplicity")
    assert set(edges(model, "generalization")) == {
        ("Junior Member", "Member"),
        ("Senior Member", "Member"),
    }


def test_what_is_recorded_belongs_to_its_block():
    model = model_of(CLUB, "bdd")
    values = {(model.by_id[value.owner].name, value.name) for value in model.of_kind("value")}
    assert values == {
        ("Member", "name"),
        ("Member", "address"),
        ("Court", "number"),
        ("Court", "price"),
    }


def test_attributes_keep_the_words_that_tell_them_apart():
    text = "Doctors treat patients. A patient has a first name, a last name and a date of birth."
    assert names(model_of(text, "bdd"), "value") == ["first name", "last name", "date of birth"]
