#include "ui/widgets/EmblemIcon.h"

#include "core/report/drawing/Emblems.h"
#include "ui/theme/Theme.h"

#include <QIconEngine>
#include <QPainter>

namespace warledger {
namespace {

class EmblemEngine : public QIconEngine {
public:
    explicit EmblemEngine(Emblem emblem) : m_emblem(std::move(emblem)) {}

    QIconEngine* clone() const override { return new EmblemEngine(m_emblem); }
    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State /*state*/) override {
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
        paintEmblem(*painter, box, m_emblem, theme::colour(Tone::Muted), theme::colour(Tone::Card));
        painter->restore();
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    Emblem m_emblem;
};

} // namespace

QIcon emblemIcon(const Emblem& emblem) {
    return emblem.isEmpty() ? QIcon() : QIcon(new EmblemEngine(emblem));
}

} // namespace warledger
