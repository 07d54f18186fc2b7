#pragma once

// The GM's own pictures: an army's in place of arms, and a hero's portrait.

#include "core/campaign/Campaign.h"

#include <QImage>

namespace warledger {

namespace limits {
constexpr int pictureSide = 320;             ///< pixels, as stored
constexpr qint64 pictureBytes = 500'000;     ///< one, as stored
constexpr qint64 picturesBytes = 50'000'000; ///< all of a campaign's
} // namespace limits

/// A PNG or JPEG file within a map's limits, made small enough to store, and without its metadata.
Result<QByteArray> pictureFrom(const QByteArray& file);
/// Null if it is damaged, or larger than any that is stored.
QImage decodePicture(const QByteArray& stored);
Status validatePicture(const std::optional<QByteArray>& stored);

/// A picture, if any, is shown in place of the arms.
Status setArms(Campaign& campaign, ArmyId army, std::optional<Arms> arms, const std::optional<QByteArray>& picture);
Status setPortrait(Campaign& campaign, HeroId hero, const std::optional<QByteArray>& picture);

} // namespace warledger
