#pragma once

#include "core/view/Narrator.h"

namespace warledger {

/// Folds a battle's events into the figures that only its system has, as one audience may know them.
class Projection {
public:
    Projection(const Battle& battle, const BattleSecrets& secrets, BattleView& view)
        : m_battle(battle), m_secrets(secrets), m_view(view) {}
    virtual ~Projection() = default;
    Q_DISABLE_COPY_MOVE(Projection)

    /// The view has just got another round, which may be the aftermath.
    virtual void openRound() {}
    virtual void note(const Event& /*event*/) {}
    /// Not called for the aftermath.
    virtual void closeRound() {}
    /// The view now has all but its result. This sets its `detail`.
    virtual void finish(const Outcome& outcome) = 0;
    /// After finish(): what the side did to win its losses back, as a clause, or nothing.
    virtual QString recoveryClause(Side /*side*/) const { return {}; }

protected:
    const Battle& m_battle;
    const BattleSecrets& m_secrets;
    BattleView& m_view;
};

class TaleRecorder;

/// A rule system's part of a BattleView.
class SystemView {
public:
    virtual ~SystemView() = default;
    virtual std::unique_ptr<Narrator> narrator(const Battle& battle, const BattleSecrets& secrets) const = 0;
    virtual std::unique_ptr<Projection> projection(const Battle& battle, const BattleSecrets& secrets,
                                                   BattleView& view) const = 0;
    /// What the battle gives to its tale. Without more than this, the tale has its sides, ending and cost.
    virtual void recount(TaleRecorder& recorder) const;
    /// "General", "Commander".
    virtual QString leaderTitle() const = 0;
};

} // namespace warledger
