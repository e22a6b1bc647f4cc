"""Every modifier of the game, and every threshold that a table might argue over."""

from grapple_fsm.engine import Number


def _divisor(value: int, meaning: str, rule: str | None = None) -> Number:
    return Number(value, meaning, 1, 20, rule)


def _percent(value: int, meaning: str, rule: str | None = None) -> Number:
    return Number(value, f"{meaning}, in percent.", 0, 1000, rule)


def _seconds(value: int, meaning: str) -> Number:
    return Number(value, f"Seconds {meaning}.", 0, 86_400)


def _under(rule: str, numbers: dict[str, tuple[int, str]]) -> dict[str, Number]:
    return {id: Number(value, meaning, rule=rule) for id, (value, meaning) in numbers.items()}


NUMBERS = {
    # Attacks
    "attack.least_target": Number(3, "The lowest target at which an attack may be made."),
    **_under(
        "attack",
        {
            "location.arm": (-2, "To strike an arm. A grapple takes half of each of these."),
            "location.leg": (-2, "To strike a leg."),
            "location.hand": (-4, "To strike a hand."),
            "location.foot": (-4, "To strike a foot."),
            "location.neck": (-5, "To strike the neck."),
            "location.face": (-5, "To strike the face."),
            "location.skull": (-7, "To strike the skull."),
            "location.vitals": (-3, "To strike the vitals."),
            "location.groin": (-3, "To strike the groin."),
            "strike.kick": (-2, "A kick, from DX or skill."),
            "strike.back_kick": (-4, "A back kick, from DX or skill."),
        },
    ),
    "strike.elbow": Number(-2, "An elbow, from Brawling or Karate."),
    "strike.elbow_off_torso": Number(-1, "An elbow anywhere but the torso."),
    "strike.knee": Number(-1, "A knee, from Brawling or Karate."),
    "strike.knee_in_grip": Number(-2, "To defend against the knee of someone who grips you."),
    "strike.head_butt": Number(-1, "A head butt, from Brawling or Karate."),
    "strike.head_butt_dx": Number(-2, "A head butt, from DX."),
    "strike.stamp": Number(-3, "A stamp, from Brawling or Karate."),
    "strike.trained_damage": Number(
        1, "Damage per die for each step of Brawling, Boxing or Karate."
    ),
    **_under(
        "grapple",
        {
            "posture.kneeling_attack": (-2, "To attack while kneeling."),
            "posture.lying_attack": (-4, "To attack while lying."),
            "option.all_out_determined": (
                4,
                "To hit, or to DX and skills in a contest, when all-out.",
            ),
            "option.all_out_strong": (
                2,
                "To a strike's damage, or to ST in a contest, when all-out.",
            ),
            "option.rapid_strike": (-6, "To each of the two attacks of a rapid strike."),
            "option.deceptive_attack": (-2, "To hit, for each step of a deceptive attack."),
            "option.deceptive_defence": (-1, "To defend, for each step of a deceptive attack."),
            "option.deceptive_least": (
                10,
                "The lowest target at which an attack may be deceptive.",
            ),
            "option.wild_swing": (-5, "To hit with a wild swing."),
            "option.wild_swing_most": (9, "The highest target of a wild swing."),
            "option.from_side": (-2, "To defend against an attack from the side."),
            "option.from_behind": (-2, "To defend against an attack from behind."),
        },
    ),
    "option.telegraphic_attack": Number(4, "To hit with a telegraphic attack."),
    "option.telegraphic_defence": Number(2, "To defend against a telegraphic attack."),
    "option.committed_determined": Number(2, "To hit when committed and determined."),
    "option.committed_strong": Number(1, "To a strike's damage when committed and strong."),
    "option.committed_defence": Number(-2, "To defend after a committed attack."),
    "option.committed_resist": Number(
        -2, "To resist when committed, with `all_out_resists: false`."
    ),
    "posture.sitting_attack": Number(-2, "To attack while sitting."),
    "posture.crawling_attack": Number(-4, "To attack while crawling."),
    "maneuver.evaluate": Number(1, "To hit or feint, for each turn of Evaluate."),
    "maneuver.evaluate_turns": Number(3, "The most turns of Evaluate that add up.", 1, 100),
    "maneuver.feint": Number(-1, "To defend, for each point by which a feint won."),
    "maneuver.all_out_defense": Number(2, "To the defence that All-Out Defense chose."),
    "maneuver.evade_standing": Number(-5, "To evade a standing foe."),
    "maneuver.evade_lying": Number(5, "To evade a lying foe."),
    "maneuver.evade_other": Number(-2, "To evade a foe in any other posture."),
    # Defences
    **_under(
        "defend",
        {
            "posture.kneeling_defence": (-2, "To defend while kneeling."),
            "posture.lying_defence": (-3, "To defend while lying."),
        },
    ),
    "posture.sitting_defence": Number(-2, "To defend while sitting."),
    "posture.crawling_defence": Number(-3, "To defend while crawling."),
    "posture.ground_fighting_defence": Number(-2, "To defend on the ground with some training."),
    "posture.ground_mastery_defence": Number(-1, "To defend on the ground, within 1 of skill."),
    "defend.parry_base": Number(3, "What a parry adds to half the skill."),
    "defend.combat_reflexes": Number(1, "To parry and block with Combat Reflexes.", rule="fighter"),
    "defend.stunned": Number(-4, "To defend while stunned."),
    "defend.locked": Number(-4, "To defend against someone who has you in a lock."),
    "defend.held_dodge": Number(-1, "To dodge while held, with `held_defense: reduced`."),
    "defend.held_parry": Number(-2, "To parry or block while held, with `held_defense: reduced`."),
    "defend.retreat": Number(1, "To most parries, and to a block, with a retreat."),
    "defend.retreat_dodge": Number(3, "To a dodge with a retreat."),
    "defend.retreat_trained": Number(3, "To a Judo, Karate or Boxing parry with a retreat."),
    "defend.bare_against_swing": Number(-3, "To parry a swung weapon barehanded and untrained."),
    "defend.boxing_against_leg": Number(-2, "To parry an attack by leg with Boxing."),
    "defend.repeated_parry": Number(-4, "For each earlier parry with the same item or hand."),
    "defend.load": Number(-1, "To Dodge for each step of load.", most=0),
    "defend.strike_trained": Number(-4, "To wound a parried attacker who used Judo or Karate."),
    # Grips
    "grapple.larger": Number(1, "To grapple, for each point of SM above the foe's."),
    "grapple.extra_hand": Number(2, "To grapple, for each hand beyond two."),
    "grapple.weapon": Number(-4, "To grab a weapon, in place of the location's penalty."),
    "grapple.legs": Number(-2, "To grapple with the legs."),
    "grapple.legs_st": Number(2, "To ST in a contest over a grip by legs."),
    "grapple.legs_dx": Number(-2, "To DX and skills in a contest over a grip by legs."),
    "held.dx": Number(-4, "To DX and skills while the body, or a part in use, is gripped."),
    "held.drag": _percent(200, "The share of a holder's ST that it takes to walk off with them"),
    "training.most": Number(2, "The most that Wrestling or Sumo adds to ST.", 0, rule="dice"),
    "training.sumo_damage": Number(
        1, "Damage per die of a slam or shove, for each step of Sumo.", rule="slam"
    ),
    "pin.larger": Number(3, "To the larger side of a pin, for each point of SM."),
    "pin.more_hands": Number(3, "To the side of a pin that has more free hands."),
    "choke.one_hand": Number(-5, "To choke with one hand."),
    "choke.extra_hand": Number(2, "To choke, for each hand beyond two."),
    "choke.torso": Number(-5, "To squeeze a torso without Constriction."),
    "choke.choke_hold": Number(3, "To choke in a choke hold."),
    "choke_hold.judo": Number(-2, "A choke hold, from Judo."),
    "choke_hold.wrestling": Number(-3, "A choke hold, from Wrestling."),
    "twist.st": Number(-4, "A neck snap or a wrench, from ST."),
    "lock_damage.leg": Number(4, "To resist damage from a leg lock.", rule="leg_lock"),
    "lock_damage.one_hand": Number(
        -4, "To skills, to hurt with a one-handed lock.", rule="leg_lock"
    ),
    "lock_damage.one_hand_st": _divisor(2, "What divides ST in a one-handed lock.", "leg_lock"),
    "pain.penalty": Number(-1, "To DX and skills, for each point of a lock's pain."),
    "pain.most": Number(6, "The most pain that a lock can cause.", 0),
    "break_free.two_hands": Number(5, "To a holder who has two or more hands on you."),
    "break_free.pin": Number(10, "To a holder who pins you with two or more hands."),
    "break_free.pin_one_hand": Number(5, "To a holder who pins you with one hand."),
    "break_free.lock": Number(4, "To a holder who has you in an arm lock."),
    "break_free.choke_hold": Number(5, "To a choke hold, with `choke_hold_bonus: stacks`."),
    "break_free.stunned": Number(-4, "To a holder who is stunned."),
    "break_free.extra_arm": Number(2, "To either side, for each arm beyond two."),
    "break_free.lost_attempt": Number(-1, "To break a lock, for each attempt that was lost."),
    "break_free.pinned_wait": _seconds(10, "between attempts to break a pin"),
    "cuff.dx": Number(-2, "To cuff, from DX."),
    "cuff.judo": Number(-1, "To cuff, from Judo."),
    "cuff.wrestling": Number(-2, "To cuff, from Wrestling."),
    "cuff.penalty": Number(-1, "To DX and skills while in cuffs."),
    "escape.dx": Number(-6, "To slip bonds, from DX."),
    "escape.cuffs": Number(-5, "To slip cuffs."),
    "escape.wait": _seconds(60, "before a new bond can be slipped"),
    "escape.retry": _seconds(600, "before another try at slipping bonds"),
    # Throws
    "judo_throw.damaging": Number(-1, "To throw for damage."),
    "judo_throw.sacrifice": Number(2, "To a sacrifice throw from a grip."),
    "judo_throw.sacrifice_defence": Number(-1, "To defend against a sacrifice throw."),
    "sweep.skill": Number(-3, "A sweep, from Judo, Karate or Sumo."),
    "slam.tackle": Number(4, "To hit with a flying tackle."),
    "slam.knockdown": Number(
        200, "The share of the other's damage, in percent, that fells.", 100, 1000
    ),
    "shove.one_hand": Number(-1, "To a one-handed shove, per die."),
    "shove.force": _percent(200, "The share of a shove's damage that pushes"),
    "shove.balance": Number(-1, "To keep your balance, for each yard beyond the first."),
    # Moving
    "move.light": _percent(80, "Move with up to twice Basic Lift"),
    "move.medium": _percent(60, "Move with up to 3 times Basic Lift"),
    "move.heavy": _percent(40, "Move with up to 6 times Basic Lift"),
    "move.extra_heavy": _percent(20, "Move with up to 10 times Basic Lift"),
    "move.most_load": Number(15, "The most that can be shifted, in times Basic Lift.", 0, 1000),
    "move.kneeling": _divisor(3, "What divides Move when kneeling or crawling."),
    "move.lying": Number(1, "Move when lying.", 0),
    # Injury
    "injury.skull_dr": Number(2, "The skull's own DR.", 0),
    "wounding.cut": _percent(150, "Injury from cutting", "injury"),
    "wounding.imp": _percent(200, "Injury from impaling", "injury"),
    "wounding.small_piercing": _percent(50, "Injury from small piercing", "injury"),
    "wounding.large_piercing": _percent(150, "Injury from large piercing", "injury"),
    "wounding.huge_piercing": _percent(200, "Injury from huge piercing", "injury"),
    "wounding.neck_cr": _percent(150, "Injury from crushing the neck", "injury"),
    "wounding.neck_cut": _percent(200, "Injury from cutting the neck", "injury"),
    "wounding.skull": _percent(400, "Injury to the skull", "injury"),
    "wounding.vitals": _percent(300, "Injury from impaling or piercing the vitals", "location"),
    "injury.cripple_limb": _divisor(2, "Injury above HP over this cripples an arm or leg."),
    "injury.cripple_extremity": _divisor(3, "Injury above HP over this cripples a hand or foot."),
    "injury.major_wound": _divisor(2, "Injury above HP over this is a major wound."),
    "injury.shock": Number(-1, "To DX and skills, for each point of shock."),
    "injury.most_shock": Number(4, "The most points of shock.", 0, 20),
    "injury.knockdown_face": Number(-5, "To knockdown after a major wound to the face."),
    "injury.knockdown_skull": Number(-10, "To knockdown after a major wound to the skull."),
    "injury.knockdown_vitals": Number(-5, "To knockdown after a major wound to the vitals."),
    "injury.knockdown_groin": Number(-5, "To knockdown after a major wound to the groin."),
    "injury.high_pain_threshold": Number(3, "To knockdown with that trait.", rule="fighter"),
    "injury.knockout": Number(5, "Failing knockdown by this much knocks out.", 1),
    "injury.low_hp": _divisor(3, "Below HP over this, Move and Dodge are halved."),
    "injury.consciousness": Number(-1, "To stay conscious, for each multiple of HP below zero."),
    "injury.mortal_wound": Number(2, "Failing a death roll by up to this is a mortal wound.", 0),
    "injury.certain_death": Number(5, "The multiple of HP below zero that kills.", 1, 20),
    "suffocation.low_fp": _divisor(3, "Below FP over this, Move, Dodge and ST are halved."),
    "suffocation.fatal": _seconds(240, "without air that kill"),
}
