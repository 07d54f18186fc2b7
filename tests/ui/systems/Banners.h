#pragma once

// A whole rule system, small enough to learn from: see docs/architecture.md. Each side has some banners. In each round
// both roll a d6, and a 5 or more takes one of the foe's. The side that has none left is routed.

#include "core/base/Kinds.h"
#include "core/battle/CommonReferee.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/StateOf.h"
#include "core/view/SystemView.h"

// 1. What the table can do, and what can happen. These are stored as they stand.
namespace warledger::action {

struct SoundHorn {
    Side side = FirstSide;
    WL_FIELDS(SoundHorn, side)
};

} // namespace warledger::action

namespace warledger::event {

struct BannersRaised {
    Side side = FirstSide;
    int banners = 1;
    bool uphill = false;
    WL_FIELDS(BannersRaised, side, banners, uphill)
};

struct HornSounded {
    Side side = FirstSide;
    WL_FIELDS(HornSounded, side)
};

struct Charged {
    Side side = FirstSide;
    bool tookBanner = false;
    WL_FIELDS(Charged, side, tookBanner)
};

} // namespace warledger::event

namespace warledger::banners {

using OwnActions = TypeList<action::SoundHorn>;
using OwnEvents = TypeList<event::BannersRaised, event::HornSounded, event::Charged>;

constexpr System id{"banners"};
WL_EXTEND(Phase, BannerPhase, Charge);
WL_EXTEND(Reason, BannerReason, HighGround, Horn);
constexpr RollKind charge{"charge", Roller::Side};
constexpr int mostBanners = 20;

struct BannerRules {
    int maxRounds = 12;
    WL_FIELDS(BannerRules, maxRounds)
};

struct BannerSide {
    int banners = 3;
    bool highGround = false;
    WL_FIELDS(BannerSide, banners, highGround)
};

// 2. The state, and how each event changes it. Nothing here decides anything.
struct Host {
    int start = 0;
    int left = 0;
    bool uphill = false;
    int hornRound = 0;
    int chargeRound = 0;
    bool operator==(const Host&) const = default;
};

struct State : PlainState {
    BannerRules rules;
    PerSide<Host> sides;
    bool operator==(const State&) const = default;
};

inline void apply(State& state, const event::BannersRaised& raised) {
    state.sides[raised.side] = {raised.banners, raised.banners, raised.uphill};
}

inline void apply(State& state, const event::HornSounded& sounded) {
    state.sides[sounded.side].hornRound = state.round;
}

inline void apply(State& state, const event::Charged& charged) {
    state.sides[charged.side].chargeRound = state.round;
    int& left = state.sides[foeOf(charged.side)].left;
    left = std::max(0, left - (charged.tookBanner ? 1 : 0));
}

// 3. The rules. The same functions serve the table, with a log, and a forecast, with none.
inline bool hasCharged(const State& state, Side side) {
    return state.phase != BannerPhase::Charge || state.sides[side].chargeRound == state.round;
}

template <class Sum>
Sum chargeBonus(const State& state, Side side) {
    Sum sum;
    sum.add(BannerReason::HighGround, state.sides[side].uphill ? 1 : 0);
    sum.add(BannerReason::Horn, state.sides[side].hornRound == state.round ? 2 : 0);
    addModifiers(sum, state, {Modified::Attack, side});
    return sum;
}

template <class Log>
void answer(State& state, Log& log, const RollKey& key, int roll) {
    record(state, log, event::Charged{key.side(), roll + chargeBonus<Total>(state, key.side()).total >= 5});
    useUpModifiers(state, log, {Modified::Attack, key.side()});
}

template <class Log>
void proceed(State& state, Log& log) {
    const auto fate = [&](Side side) { return state.sides[side].left > 0 ? Fate::Held : Fate::Routed; };
    if (fate(FirstSide) == Fate::Routed || fate(SecondSide) == Fate::Routed)
        endBattle(state, log, {fate(FirstSide), fate(SecondSide)}, Ending::Rout);
    else if (state.round >= state.rules.maxRounds)
        endBattle(state, log, {Fate::Held, Fate::Held}, Ending::Nightfall);
    else
        record(state, log, event::RoundBegan{state.round + 1});
}

inline bool maySoundHorn(const State& state, Side side) {
    return state.sides[side].hornRound == 0 && !hasCharged(state, side);
}

struct Referee : CommonReferee<State> {
    using CommonReferee::CommonReferee;
    using CommonReferee::operator();

    Status operator()(const action::SoundHorn& order) const {
        return maySoundHorn(m_state, order.side) ? happen(event::HornSounded{order.side})
                                                 : fail("A side sounds its horn once, before a charge.");
    }
};

struct BannerBattle : StateOf<BannerBattle, State, OwnEvents> {
    using StateOf::StateOf;

    bool isSound() const override {
        return std::ranges::all_of(m_state.sides,
                                   [](const Host& host) { return isWithin(host.start, 1, mostBanners); });
    }

    void open(const BattleSetup& setup, EventLog& log) override {
        heroesJoin(m_state, log, setup.forces);
        for (const Side side : bothSides) {
            const auto& given = setup.sides[side].options.get<BannerSide>();
            record(m_state, log, event::BannersRaised{side, given.banners, given.highGround});
        }
        record(m_state, log, event::RoundBegan{1});
        record(m_state, log, event::PhaseBegan{BannerPhase::Charge});
    }

    std::vector<PendingRoll> pendingRolls() const override {
        std::vector<PendingRoll> rolls;
        for (const Side side : bothSides) {
            if (!hasCharged(m_state, side))
                rolls.push_back({{charge, m_state.round, side},
                                 side,
                                 d6,
                                 chargeBonus<Itemised>(m_state, side),
                                 Test::AtLeast,
                                 byRule(5)});
        }
        return rolls;
    }

    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return refer<OwnActions>(action, Referee(battle, m_state, log));
    }

    StrengthTrack track(Side side) const override {
        const Host& host = m_state.sides[side];
        return {host.left, host.start, fill("%1 of %2 banners", host.left, host.start)};
    }

    PerSide<QStringList> countLosses(Outcome& outcome, const Forces& forces) const override {
        PerSide<QStringList> working;
        for (const Side side : bothSides) {
            const LostShare share{m_state.sides[side].start - m_state.sides[side].left, 0, m_state.sides[side].start};
            spreadLoss(outcome, forces, side, share);
            working[side] << lossWorking(share, "%1 banners", forces.headcount(side));
        }
        return working;
    }

    void playRuns(const Forces& /*forces*/, const Batch& batch, RunEnds& ends) const override {
        NoLog log;
        for (qint64 run = batch.first; run < batch.last; ++run) {
            State end = m_state;
            for (; !end.ending; proceed(end, log)) {
                for (const Side side : bothSides) {
                    if (const RollKey key{charge, end.round, side}; !hasCharged(end, side))
                        answer(end, log, key, diceOfRun(batch.seed, run).roll(key, d6));
                }
            }
            const auto lost = [&](Side side) { return 1000 - 1000 * end.sides[side].left / end.sides[side].start; };
            ends.runs.push_back({end.fates, end.round, {lost(FirstSide), lost(SecondSide)}});
            for (const HeroSupplies& hero : end.heroes)
                ends.fallen.push_back(hero.hp == 0 ? 1 : 0);
        }
    }

    RunLimits runLimits() const override { return {m_state.rules.maxRounds}; }
};

// 4. The words. Every table, card and picture is left to the defaults.
struct BannerNarrator : Narrator {
    explicit BannerNarrator(const ViewInProgress& subject) : Narrator(subject) {
        const auto tell = Overloaded{[this](const event::HornSounded& sounded) {
                                         relate({Happening::Deed, sounded.side, name(sounded.side),
                                                 fill("%1 sounded the horn.", name(sounded.side))});
                                     },
                                     [this](const event::Charged& charged) {
                                         const QString text =
                                             fill(charged.tookBanner ? "%1 took a banner." : "%1 charged in vain.",
                                                  name(charged.side));
                                         relate({Happening::Blow, charged.side, name(charged.side), text, true});
                                         addRow(label(charge), charged.tookBanner ? "Takes a banner" : "Fails");
                                     },
                                     [](const auto& /*other*/) {}};
        while (tellRound<OwnActions, OwnEvents>(tell)) {
        }
    }
};

struct BannerView : SystemView {
    void describe(const ViewInProgress& subject) const override {
        const BannerNarrator told(subject);
        showTracks(subject);
    }
};

// 5. The system, most of which is data.
inline SystemDescription description() {
    static const BannerView view;
    return {
        .id = id,
        .names = {.key = "banners",
                  .battle = "banner battle",
                  .battles = "banner battles",
                  .houseRules = "Banner house rules",
                  .goodFor = "The first side to lose its banners flees.",
                  .pieces = "Banners",
                  .leader = "Captain",
                  .oddsAssume = "No more horns are sounded.",
                  .oddsStep = "The odds move a banner at a time"},
        .words = {.phases = {{BannerPhase::Charge, "charge", "Charge", PhaseMeaning::Retypable, "Both sides charge"}},
                  .rolls = {{.word = charge,
                             .key = "charge",
                             .label = "Charge",
                             .modifiedBy = Modified::Attack,
                             .isTelling = true,
                             .step = BannerPhase::Charge}},
                  .reasons = {{BannerReason::HighGround, "highGround", "high ground"},
                              {BannerReason::Horn, "horn", "horn"}},
                  .actions = codec::kindsIn(OwnActions()),
                  .events = codec::kindsIn(OwnEvents()),
                  .houseRules = codec::kindOf<BannerRules>("banners"),
                  .side = codec::kindOf<BannerSide>("banners")},
        .modifiable = {{Modified::Attack}},
        .houseRules = {nightfallRule()},
        .sideFields = {{.key = "banners", .title = "Banners", .least = 1, .most = mostBanners},
                       {"highGround", "High ground", "+1 to each charge."}},
        .view = &view};
}

struct BannerSystem : RuleSystem {
    BannerSystem() : RuleSystem(description()) {}

    std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const override {
        return std::make_unique<BannerBattle>(State{.rules = setup.houseRules.get<BannerRules>()});
    }

    std::vector<RuleSection> ruleBook(const HouseRules& /*rules*/) const override {
        return {{"Charges",
                 BannerPhase::Charge,
                 {{"A d6 of 5 or more takes a banner. High ground adds 1, and once a battle a horn adds 2."}}}};
    }

    std::vector<SideChoice> choices(const Battle& battle) const override {
        std::vector<SideChoice> all;
        for (const Side side : bothSides) {
            if (maySoundHorn(BannerBattle::of(battle), side))
                all.push_back({side, "horn", "Sound the horn", action::SoundHorn{side}});
        }
        return all;
    }
};

} // namespace warledger::banners
