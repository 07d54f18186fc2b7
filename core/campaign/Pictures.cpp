#include "core/campaign/Pictures.h"

#include "core/base/Text.h"
#include "core/campaign/Places.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

namespace warledger {
namespace {

qint64 bytesOf(const std::optional<QByteArray>& picture) {
    return picture ? picture->size() : 0;
}

Status roomFor(const Campaign& campaign, const std::optional<QByteArray>& picture,
               const std::optional<QByteArray>& old) {
    WL_TRY(validatePicture(picture));
    qint64 all = bytesOf(picture) - bytesOf(old);
    if (all <= 0)
        return {};
    for (const Army& army : campaign.armies())
        all += bytesOf(army.picture);
    for (const Hero& hero : campaign.heroes())
        all += bytesOf(hero.portrait);
    if (all > limits::picturesBytes)
        return fail(fill(Text::tr("A campaign's pictures can take %1 MB in all. Remove another one first."),
                         limits::picturesBytes / 1'000'000));
    return {};
}

} // namespace

Result<QByteArray> pictureFrom(const QByteArray& file) {
    const Result<QImage> whole = decodeImage(file, Text::tr("picture"));
    WL_TRY(whole);
    QSize size = whole->size();
    if (std::max(size.width(), size.height()) > limits::pictureSide)
        size = size.scaled(limits::pictureSide, limits::pictureSide, Qt::KeepAspectRatio).expandedTo({1, 1});
    // Painted afresh, as a copy would keep the file's captions, which the players are not meant to get.
    const bool clear = whole->hasAlphaChannel();
    QImage small(size, clear ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    small.fill(Qt::transparent);
    QPainter(&small).drawImage(small.rect(), whole->scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    QBuffer buffer;
    if (!small.save(&buffer, clear ? "PNG" : "JPEG", clear ? -1 : 90))
        return fail(Text::tr("The picture could not be stored."));
    return buffer.data();
}

QImage decodePicture(const QByteArray& stored) {
    QBuffer buffer;
    buffer.setData(stored);
    QImageReader reader(&buffer, stored.startsWith("\x89PNG") ? "png" : "jpeg");
    reader.setAutoDetectImageFormat(false);
    const QSize size = reader.size();
    return size.isEmpty() || std::max(size.width(), size.height()) > limits::pictureSide ? QImage() : reader.read();
}

Status validatePicture(const std::optional<QByteArray>& stored) {
    if (bytesOf(stored) > limits::pictureBytes)
        return fail(fill(Text::tr("A stored picture can be %1 kB at most."), limits::pictureBytes / 1'000));
    return {};
}

Status setArms(Campaign& campaign, ArmyId army, std::optional<Arms> arms, const std::optional<QByteArray>& picture) {
    if (!campaign.find(army))
        return fail(Text::tr("That army is not in the campaign."));
    Army row = *campaign.find(army);
    WL_TRY(roomFor(campaign, picture, row.picture));
    row.arms = arms;
    row.picture = picture;
    campaign.put(row);
    return {};
}

Status setPortrait(Campaign& campaign, HeroId hero, const std::optional<QByteArray>& picture) {
    if (!campaign.find(hero))
        return fail(Text::tr("That hero is not in the campaign."));
    Hero row = *campaign.find(hero);
    WL_TRY(roomFor(campaign, picture, row.portrait));
    row.portrait = picture;
    campaign.put(row);
    return {};
}

} // namespace warledger
