#pragma once

#include "core/battle/Setup.h"
#include "core/battle/Situation.h"

namespace warledger {

class Campaign;

/// A rule system's part in setting a battle up. The defaults suit one that fights with troop lines as they are.
class Mustering {
public:
    virtual ~Mustering() = default;

    /// Whether its own options are within bounds. Every system is asked about every set-up.
    virtual Status validateOptions(const BattleSetup& setup) const = 0;
    virtual Status validateHero(const HeroStats& /*stats*/) const { return {}; }
    /// Whether the side can take the field, in a set-up that passes validateDraft().
    virtual Status canFight(const BattleSetup& setup, Side side) const = 0;
    /// What the GM should know before beginning.
    virtual QStringList warnings(const BattleSetup& /*setup*/) const { return {}; }
    virtual bool formsUnits() const { return false; }
    virtual bool hasDeputy() const { return false; }
    /// Whether its battles have rounds in which help can arrive.
    virtual bool awaitsHelp() const { return false; }

    /// The set-up has just been changed to this system, and has no units.
    virtual void adopt(BattleSetup& /*setup*/) const {}
    /// Sets the options that follow from where and how the sides meet.
    virtual void meet(BattleSetup& /*setup*/, const Situation& /*situation*/) const {}
    /// Takes what it needs of the campaign as it stands on that day, after the rosters have been read.
    virtual void consult(BattleSetup& /*setup*/, const Campaign& /*campaign*/, qint64 /*day*/) const {}
    /// The GM has edited a planned set-up: gives its armies what they are to keep of it.
    virtual void teach(Campaign& /*campaign*/, BattleSetup& /*setup*/) const {}
    virtual void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops) const;
    virtual void setTroopCount(BattleSetup& setup, TroopIx troop, Count count) const;
    /// The same for the balancer, which must move nothing else.
    virtual void tryTroopCount(BattleSetup& setup, TroopIx troop, Count count) const {
        setTroopCount(setup, troop, count);
    }

    /// Makes `more` ready to join the forces of a battle under way.
    virtual void formReinforcements(const BattleSetup& setup, const Forces& present, Forces& more) const;
    /// What troops who arrive would bring, in a sentence.
    virtual QString reinforcementText(const BattleSetup& setup, const Forces& more) const = 0;
};

} // namespace warledger
