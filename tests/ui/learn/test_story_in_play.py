from redwinter.engine.notation import position
from tests.ui.play.hands import start


def test_the_day_a_place_and_a_unit_each_tell_their_story(driver):
    game = position(13, {"N18": "1/1/718"}, {"I17": "6/2/JR16"}, scenario="17.1", own_dice=False)
    hands = start(driver, game)

    def words():
        return " ".join(" ".join(driver.texts()).split())

    assert "This day in 1939: Attacks across the ice failed." in words()
    driver.hover(hands.spot("M16"))
    assert "A tourist hotel on a hill." in words()
    driver.hover(hands.spot("N18"))
    assert "marched five days" in words()
    hands.click("N18")
    assert any("marched five days" in control.tooltip for control in driver.app.ui.controls)
    driver.hover(hands.spot("N17"))
    driver.hover(hands.spot("M16"))
    assert "A tourist hotel" not in words()  # the card is about the move now
