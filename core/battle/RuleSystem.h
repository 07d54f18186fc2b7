#pragma once

// What a rule system tells shared code. docs/architecture.md shows how to write one.

#include "core/battle/Battle.h"
#include "core/battle/Feats.h"
#include "core/battle/RuleBook.h"
#include "core/battle/Situation.h"

#include <map>

namespace warledger {

class AutoPlayer;
class Campaign;
class ServiceRecord;
class SystemFile;
class SystemView;
struct ArmyOptions;
struct Calendar;
struct SideTerms;

/// What shared screens and pages say of a system.
struct SystemNames {
    QString key;        ///< as stored
    QString battle;     ///< "token battle"
    QString battles;    ///< "token battles"
    QString houseRules; ///< "Token house rules"
    QString goodFor;    ///< a line for a GM who is choosing
    QString pieces;     ///< what a side's StrengthTrack counts: "Tokens"
    QString leader;     ///< "General"
    QString deputy;     ///< empty where a side has none
    QString oddsAssume; ///< what a forecast takes for granted, in a sentence or two
    QString oddsStep;   ///< "The odds move a token at a time"
    QString recovered;  ///< how a roller's recovery dice have gone: "%1 of %2 HD regained"
    std::map<QString, QString>
        effects; ///< by an Aftereffect's kind, what stands before its last day: "Fatigue is gone on"
};

/// The steps, rolls, actions, events and options that a system adds to what a battle can store.
struct SystemWords {
    std::vector<PhaseMeaning> phases;
    std::vector<RollMeaning> rolls;
    std::vector<ReasonMeaning> reasons;
    std::vector<ModifiedMeaning> modified;
    std::vector<Kind> actions;
    std::vector<Kind> events;
    Kind houseRules;
    // Its Options in the shared structs
    std::optional<Kind> setup;
    std::optional<Kind> side;
    std::optional<Kind> troop;
    std::optional<Kind> hero;
    std::optional<Kind> army; ///< what an army keeps from battle to battle
};

/// What the GM's modifiers can apply to, and whether one hero or one unit can have such a modifier alone.
struct Modifiable {
    Modified what;
    Roller alone = Roller::Side;
    bool byKind = false; ///< a circumstance can modify it for one kind of unit
};

/// A circumstance that a system has of its own, which set-up offers above the GM's.
struct ShippedCircumstance {
    QString key; ///< of a switch among a side's options
    QString name;
    QString (*effect)(const HouseRules& rules) = nullptr;
    bool isForBoth = false; ///< both sides have it, or neither
};

/// All that a system can say of itself as plain data.
struct SystemDescription {
    System id;
    SystemNames names;
    SystemWords words;
    std::vector<Modifiable> modifiable; ///< in the order in which they are offered
    std::vector<RuleField> houseRules;  ///< every member of its house rules
    std::vector<RuleField> sideFields;  ///< those of a side's options that shared code checks and asks for
    std::vector<RuleField> heroFields;  ///< those of a hero's options that shared code checks and a battle file holds
    std::vector<ShippedCircumstance> circumstances;
    bool hasRounds = true;            ///< without them, no reinforcements can be planned
    bool hasCombatRounds = false;     ///< its rounds are those of the heroes' own combat, so the tracker shares them
    const SystemView* view = nullptr; ///< core/view/SystemView.h; every system has one
    const SystemFile* file = nullptr; ///< core/exchange/battlefile/SystemFile.h; null for the default
    bool usesHeroStatistics = true;   ///< heroes' attack bonus and hp decide how they fare
};

/// What shared code needs to know of an action.
struct ActionTraits {
    bool overrules = false;          ///< it is the GM's word against the rules or beside them
    bool isDecisive = false;         ///< it could be a turning point, though it takes no die: a spell, or a duel
    bool changesOpenRolls = false;   ///< like a modifier, it changes the sums of the open step's rolls
    std::optional<RollKey> replaces; ///< the roll that it is a choice in place of
    QStringList modifierLabels;      ///< of the modifiers that it adds
    std::optional<std::array<HeroIx, 2>> beginsDuel; ///< these two have the tracker to themselves
    bool endsDuel = false;
};

/// Something that a side may do now, which the default panel shows as a button or a check box.
struct SideChoice {
    Side side = FirstSide;
    QString key;
    QString label;
    Action action;
    std::optional<bool> ticked; ///< for a choice that stays on until it is chosen again
};

/// The steps of a system whose rules name them, in place of its phases.
struct OwnSteps {
    QStringList names;
    qsizetype current = 0;
    std::vector<RuleSentence> rule; ///< of the step in hand
};

/// Something that helps a side, and how to take it away, so that a forecast can say what it is worth.
struct Advantage {
    QString what; ///< "The obstacle", or a hero's name
    std::function<void(BattleSetup&)> remove;
};

/// A change to a set-up whose effect a forecast can measure, with the words for it.
struct SetupChange {
    QString text;
    std::function<void(BattleSetup&)> apply;
};
/// The side's name, for a sentence about a set-up.
inline Name forceName(const BattleSetup& setup, Side side) {
    return {NameKind::Force, setup.sides[side].name};
}
/// Shrinks each of the side's troop lines to that share of its count.
void scaleTroops(BattleSetup& setup, Side side, double share);
Advantage heroAdvantage(const BattleSetup& setup, HeroIx hero);

/// A rule system, apart from the state of any one battle. It must supply the first two functions. The defaults of the
/// others suit a system that fights with troop lines as they are, and asks for nothing but dice.
class RuleSystem : public SystemDescription {
public:
    explicit RuleSystem(SystemDescription description) : SystemDescription(std::move(description)) {}
    virtual ~RuleSystem() = default;
    Q_DISABLE_COPY_MOVE(RuleSystem)

    /// Whether any of its dice are rolled by heroes, by units or by whole sides.
    bool hasRollsBy(Roller roller) const;

    /// A battle's state before anything has happened.
    virtual std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const = 0;
    /// Its rules in sentences, short enough for one page.
    virtual std::vector<RuleSection> ruleBook(const HouseRules& rules) const = 0;

    /// Where the house rules are a whole game: its name.
    virtual QString nameOfRules(const HouseRules& /*rules*/) const { return {}; }

    // Setting a battle up

    /// Checks its options beyond the bounds of `sideFields`. Every system is asked about every set-up.
    virtual Status validateOptions(const BattleSetup& /*setup*/) const { return {}; }
    /// Whether the side can take the field, in a set-up that passes validateDraft(). By default it needs troops.
    virtual Status canFight(const BattleSetup& setup, Side side) const;
    /// What the GM should know before beginning.
    virtual QStringList warnings(const BattleSetup& /*setup*/) const { return {}; }
    /// Replaces the troop lines, and brings any units into step with them. With `keepScale` nothing else may move.
    virtual void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops, bool keepScale) const;
    /// Makes `more` ready to join the forces of a battle under way, and says in a sentence what its troops will bring.
    virtual QString formReinforcements(const BattleSetup& setup, const Forces& present, Forces& more) const;
    /// The advantages to weigh. Those that the side does not have are passed over. By default they are its
    /// `sideFields`.
    virtual std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const;
    /// What may explain why `favourite` nearly always wins, beyond its advantages. Each is a clause, such as "Dale has
    /// 400 troops against 90", with the change that would level it. By default there is only its strength.
    virtual std::vector<SetupChange> causes(const BattleSetup& setup, Side favourite) const;
    /// The house rules that are not in force, and would make the battle less bloody.
    virtual std::vector<SetupChange> remedies(const BattleSetup& /*setup*/) const { return {}; }
    /// Whether the wounded share of its losses is the campaign's to set, and not laid down by its own rules.
    virtual bool followsRecoveryRules() const { return true; }
    /// Whether the side has something to defend, which makes it the one that a GM thinks of first.
    virtual bool defends(const BattleSide& /*side*/) const { return false; }

    // At the table

    virtual ActionTraits traitsOf(const Action& /*action*/, const BattleSetup& /*setup*/, int /*round*/) const {
        return {};
    }
    virtual QString nameOfRoll(const Battle& /*battle*/, const RollKey& key) const { return meaningOf(key.kind).label; }
    virtual std::optional<OwnSteps> ownSteps(const Battle& /*battle*/) const { return {}; }
    virtual std::vector<SideChoice> choices(const Battle& /*battle*/) const { return {}; }
    /// Makes automatic play's choices in the step in hand. In a step that has turns, it plays one turn.
    virtual Status playChoices(AutoPlayer& /*player*/) const { return {}; }
    /// Whether "Roll the rest" includes this roll, which could be left out.
    virtual bool isWorthRolling(const Battle& /*battle*/, const PendingRoll& /*pending*/) const { return false; }
    /// Whether an event that came later in the open step builds on the roll, which then cannot be typed again.
    virtual bool buildsOn(const Event& /*later*/, const RollKey& /*key*/) const { return false; }
    /// Whether an entry still means what it did, now that an earlier die has been changed. The referee is asked as
    /// well.
    virtual bool stillMeans(const Battle& /*now*/, const Entry& /*entry*/) const { return true; }

    // The heroes' own part

    /// The action that marks the set-up's mission, under a system that gives the PCs one.
    virtual std::optional<Action> missionAction(MissionStatus /*status*/, bool /*endsBattle*/) const { return {}; }
    /// The action by which a commander who is no hero falls or rises, where that changes anything.
    virtual std::optional<Action> commanderAction(const Battle& /*battle*/, Side /*side*/, bool /*falls*/) const {
        return {};
    }
    /// The hero who leads the unit, standing or not.
    virtual std::optional<HeroIx> leaderOf(const Battle& /*battle*/, UnitIx /*unit*/) const { return {}; }
    virtual std::vector<HeroFeat> featsOfLeaders(const Battle& /*battle*/) const { return {}; }

    // In a campaign

    /// Sets the options that follow from where and how the sides meet.
    virtual void meet(BattleSetup& /*setup*/, const Situation& /*situation*/) const {}
    /// Whether the GM has given the side the high ground, under a system that takes it from the place.
    virtual bool hasHighGround(const BattleSide& /*side*/) const { return false; }
    /// Copies into a planned set-up what the system needs of the campaign on that day, after the rosters have been
    /// read.
    virtual void readCampaign(BattleSetup& /*setup*/, const Campaign& /*campaign*/, qint64 /*day*/) const {}
    /// Gives the armies what they are to keep of a planned set-up that the GM has edited.
    virtual void writeCampaign(Campaign& /*campaign*/, BattleSetup& /*setup*/) const {}
    /// Notes what the entry adds to the heroes' careers.
    virtual void credit(const Entry& /*entry*/, ServiceRecord& /*record*/) const {}
    /// Fills in what its rules say of a side after a battle on that day. All that it proposes, the GM can change.
    virtual void proposeTerms(SideTerms& /*terms*/, const Battle& /*battle*/, Side /*side*/,
                              const Calendar& /*calendar*/, qint64 /*day*/) const {}
    /// How those terms came about, with their dice, in a line or several.
    virtual QStringList termsWorking(const Battle& /*battle*/, Side /*side*/) const { return {}; }
};

/// Makes a system known to shared code, before anything else runs: see installRuleSystems().
void install(const RuleSystem& system);
/// The systems in the order in which they were installed.
const std::vector<System>& systems();
/// Those that have rules and house rules apart from any one battle.
std::vector<System> systemsWithOwnRules();

} // namespace warledger
