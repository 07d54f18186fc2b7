#pragma once

#include "core/systems/units/Choices.h"

namespace warledger {

/// The turn that the GM is putting together: which unit, and against whom. Nothing is stored until commit(), so
/// looking around the field adds no step of undo. It always proposes something, so that one die can play a turn.
class Turn {
public:
    /// What commit() would start.
    enum class Move : quint8 { None, Attack, BarredAttack, Rally, HopelessRally, NoTarget };

    /// Follows the battle: keeps the picks that still make sense, and proposes automatic play's for the rest.
    void follow(const Battle& battle);

    /// Whether the battle waits for a unit or a target, and not for a die.
    bool isChoosing() const { return m_choosing; }
    const std::optional<UnitIx>& unit() const { return m_unit; }
    const std::vector<TargetOption>& options() const { return m_options; }
    /// The option for this enemy, or null.
    const TargetOption* optionFor(UnitIx enemy) const;
    const TargetOption* target() const { return m_target ? optionFor(*m_target) : nullptr; }
    Move move() const { return m_move; }

    /// Makes it the acting unit or the target, as its side calls for, or says why it can be neither.
    Status pick(const Battle& battle, UnitIx unit);
    /// The next or the previous ready unit, or enemy, in `order`.
    void stepUnit(const Battle& battle, const std::vector<UnitIx>& order, int step);
    void stepTarget(const Battle& battle, const std::vector<UnitIx>& order, int step);

    // For a copy of the battle that was followed.
    Status commit(Battle& battle, bool overrule) const;
    Status pass(Battle& battle) const;

private:
    Status activate(Battle& battle) const;

    bool m_choosing = false;
    std::optional<UnitIx> m_unit;
    std::optional<UnitIx> m_target;
    std::vector<TargetOption> m_options;
    Move m_move = Move::None;
    int m_round = 0;
};

/// Whether the battle's last step only chose a unit and its target, with no die yet.
bool isAimOnly(const Battle& battle);

} // namespace warledger
