#include "core/systems/tokens/ViewParts.h"

#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Events.h"
#include "core/view/tale/TaleRecorder.h"

namespace warledger::tokens {
namespace {

class Witness {
public:
    explicit Witness(TaleRecorder& recorder) : m_recorder(recorder) {}

    void see(const event::TokenSideFormed& formed) {
        m_start[formed.side] = formed.tokens;
        m_recorder.defends(formed.side, formed.obstacle, formed.homes);
    }
    void see(const event::TokensChanged& changed) { m_start[changed.side] = changed.startTokens; }
    void see(const event::TokensLost& losses) {
        const auto suffered = [&](Side side) {
            return 1 - static_cast<double>(losses.tokens[side]) / std::max(1, m_start[side]);
        };
        m_recorder.weigh({suffered(FirstSide), suffered(SecondSide)});
    }
    void see(const event::HeroHurt& hurt) { m_recorder.noteHp(hurt.hero, hurt.hp); }
    void see(const event::HeroHealed& healed) { m_recorder.noteHp(healed.hero, healed.hp); }
    void see(const event::DeedDone& done) {
        m_recorder.note({.kind = Told::Deed,
                         .side = sideOf(done.hero),
                         .who = done.hero,
                         .deed = tokenRules(m_recorder.battle()).deed(done.bonus, done.deed)});
    }
    void see(const event::ShotTaken& shot) {
        if (shot.damage > 0)
            note(Told::Shot, shot.hero, shot.general);
    }
    void see(const event::DuelSettled& duel) {
        const bool heroFell = duel.hp[0] == 0;
        const bool foeFell = duel.hp[1] == 0;
        if (duel.result == DuelResult::Refused)
            note(Told::DuelRefused, duel.hero, duel.foe);
        else if (duel.result == DuelResult::Fought && heroFell == foeFell)
            note(heroFell ? Told::DuelFatal : Told::DuelDrawn, duel.hero, duel.foe);
        else if (duel.result == DuelResult::Fought)
            note(Told::DuelWon, foeFell ? duel.hero : duel.foe, foeFell ? duel.foe : duel.hero);
        m_recorder.noteHp(duel.hero, duel.hp[0]);
        m_recorder.noteHp(duel.foe, duel.hp[1]);
    }
    void see(const event::MoraleChecked& check) {
        if (check.verdict == Verdict::Holds)
            m_recorder.note({Told::Stood, check.side});
    }
    void see(const event::WithdrawalBegan& began) {
        m_recorder.note({began.ordered ? Told::CalledOff : Told::FellBack, began.side});
    }
    template <class Other>
    void see(const Other& /*event*/) {}

private:
    using Told = Moment::Kind;
    Side sideOf(HeroIx hero) const { return m_recorder.battle().forces().heroes[hero].side; }
    void note(Told kind, HeroIx who, Actor whom = {}) { m_recorder.note({kind, sideOf(who), who, whom}); }

    TaleRecorder& m_recorder;
    PerSide<int> m_start{};
};

} // namespace

void recount(TaleRecorder& recorder) {
    Witness witness(recorder);
    recorder.read([&witness](const Entry& /*entry*/, const Event& event) {
        event.visit(OwnEvents(), [&witness](const auto& fact) { witness.see(fact); });
    });
}

} // namespace warledger::tokens
