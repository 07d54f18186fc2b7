#pragma once

#include "core/battle/Vocabulary.h"
#include "core/campaign/Arms.h"

#include <QByteArray>

#include <optional>

namespace warledger {

class Campaign;
struct Army;
struct Hero;

/// A small picture that stands for an army, a hero or a kind of unit: the first of these members that it has.
struct Emblem {
    QByteArray picture;
    std::optional<Arms> arms;
    Charge beast = Charge::None; ///< drawn by itself, as a unit's icon is
    std::optional<UnitKind> kind;

    bool isEmpty() const { return picture.isEmpty() && !arms && !kind; }
    bool operator==(const Emblem&) const = default;
};

Emblem emblemOf(const Army& army);
Emblem emblemOf(const Hero& hero);
/// That of the first of these armies which has one.
Emblem emblemOf(const Campaign& campaign, const std::vector<ArmyId>& armies);
/// The icon of troops: the creature that their name speaks of, if there is a drawing of it, and otherwise their kind's.
Emblem emblemOf(UnitKind kind, const QString& name = {});

QString label(Tincture tincture);
QString label(Division division);
QString label(Charge charge);

} // namespace warledger
