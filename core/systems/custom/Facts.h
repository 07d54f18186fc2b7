#pragma once

// What a battle under a rule set stores: its copy of the rules, what the table did, and what came of it.

#include "core/battle/BattleState.h"
#include "core/ruleset/Machine.h"

namespace warledger::custom {

constexpr System id{"custom"};
WL_EXTEND(Phase, RuleSetPhase, Steps);
WL_EXTEND(Reason, RuleSetReason, Modifiers);

struct CustomRules {
    QString ruleSet; ///< its whole text; empty in a plan that has yet to choose one
    WL_FIELDS(CustomRules, ruleSet)
};

/// A side, or one of its heroes or units.
struct Party {
    std::optional<Side> side;
    std::optional<HeroIx> hero;
    std::optional<UnitIx> unit;
    WL_FIELDS(Party, side, hero, unit)
};

struct RollTerm {
    QString label;
    double value = 0;
    std::optional<int> modifier; ///< one of the GM's, in place of a label
    WL_FIELDS(RollTerm, label, value, modifier)
};

/// A number of the battle, or of the member that joined it in that place, under the name that the rule set gives it.
struct NumberChange {
    std::optional<int> member;
    QString name;
    double value = 0;
    WL_FIELDS(NumberChange, member, name, value)
};

struct PairChange {
    UnitIx unit;
    UnitIx other;
    QString pair;
    bool paired = false;
    WL_FIELDS(PairChange, unit, other, pair, paired)
};

struct EnteredDie {
    int nth = 0;
    int face = 0;
    WL_FIELDS(EnteredDie, nth, face)
};

} // namespace warledger::custom

namespace warledger::action {

/// Answers the choice in hand. Proceed gives the answer of automatic play.
struct TakeAction {
    QString action;                      ///< empty for none, which ends a turn
    std::optional<custom::Party> by;     ///< where it is somebody else who may go first
    std::optional<custom::Party> target; ///< none for the first that is lawful
    bool anyway = false;                 ///< the GM allows it, whatever the rules say
    WL_FIELDS(TakeAction, action, by, target, anyway)
};
/// The result of something that was played at the table.
struct GiveAnswer {
    int value = 0;
    WL_FIELDS(GiveAnswer, value)
};
/// The GM sets a track or a condition, or "out". With `with`, it is a pair that is made or ended.
struct SetTrack {
    custom::Party of;
    QString track;
    QString value;
    std::optional<UnitIx> with;
    WL_FIELDS(SetTrack, of, track, value, with)
};

} // namespace warledger::action

namespace warledger::event {

struct UnitMustered {
    Side side = FirstSide;
    WL_FIELDS(UnitMustered, side)
};
/// All that has changed since the last of these, and where the rules now wait.
struct FieldChanged {
    std::vector<custom::NumberChange> numbers;
    std::vector<custom::PairChange> pairs;
    QString place;                        ///< see ruleset::Wait; empty as a round begins, and at the end
    std::vector<custom::EnteredDie> dice; ///< of a roll that is not yet whole
    WL_FIELDS(FieldChanged, numbers, pairs, place, dice)
};
struct RollMade {
    custom::Party by;
    std::optional<custom::Party> target;
    QString name;
    QString dice; ///< "d8 8+3, d6 2"
    double natural = 0;
    std::vector<custom::RollTerm> added;
    Test test = Test::Table;
    std::vector<custom::RollTerm> needed;
    bool needsFoes = false; ///< the number needed comes from the enemy's figures
    QString degree;
    WL_FIELDS(RollMade, by, target, name, dice, natural, added, test, needed, needsFoes, degree)
};
/// One of the rule set's sentences, with its figures filled in and its names yet to be.
struct LineSaid {
    std::optional<custom::Party> who;
    std::optional<custom::Party> whom;
    QString text;
    QString tale;
    ruleset::Telling as = ruleset::Telling::Blow;
    bool secret = false;
    WL_FIELDS(LineSaid, who, whom, text, tale, as, secret)
};
struct ActionTaken {
    custom::Party by;
    std::optional<custom::Party> target;
    QString action;
    bool worded = false; ///< the rule set has sentences of its own for it
    bool secret = false;
    WL_FIELDS(ActionTaken, by, target, action, worded, secret)
};
struct AnswerGiven {
    custom::Party by;
    QString question;
    double value = 0;
    WL_FIELDS(AnswerGiven, by, question, value)
};

} // namespace warledger::event

namespace warledger::custom {

using OwnActions = TypeList<action::TakeAction, action::GiveAnswer, action::SetTrack>;
using OwnEvents = TypeList<event::UnitMustered, event::FieldChanged, event::RollMade, event::LineSaid,
                           event::ActionTaken, event::AnswerGiven>;

} // namespace warledger::custom
