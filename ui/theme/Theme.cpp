#include "ui/theme/Theme.h"

#include "ui/theme/PaperStyle.h"
#include "ui/theme/Zoom.h"

#include <QAbstractButton>
#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QPointer>
#include <QSvgRenderer>
#include <QToolTip>

#include <algorithm>
#include <array>
#include <cmath>

namespace warledger::theme {
namespace {

constexpr const char* roleProperty = "textRole";
constexpr const char* toneProperty = "tone";
constexpr const char* zoomProperty = "zoom";
constexpr double legibleContrast = 4.5;
constexpr double smallestBodyPixels = 14;

// In the order of Tone.
constexpr std::array<QRgb, 13> lightTones{0xf6f1e7, 0xfffdf8, 0xece4d4, 0xe0d7c5, 0xc2b6a0, 0x2b251e, 0x6b6152,
                                          0x96382a, 0xfffdf8, 0xf1dfc4, 0x2f6b3c, 0x86590a, 0xb3261e};
constexpr std::array<QRgb, 13> darkTones{0x201d1a, 0x2a2622, 0x181614, 0x3b362f, 0x5a5247, 0xede5d6, 0xaba08e,
                                         0xe2a857, 0x201a10, 0x4d3f2a, 0x86c58f, 0xe6bd62, 0xf4948a};

Appearance currentAppearance = Appearance::Light;
double bodyPixels = smallestBodyPixels;

double luminance(const QColor& colour) {
    const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
}

QColor blend(const QColor& from, const QColor& to, float share) {
    const auto mix = [share](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

QPalette makePalette() {
    QPalette palette(colour(Tone::Card), colour(Tone::Paper));
    const auto set = [&](Tone tone, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, colour(tone));
    };
    set(Tone::Card, {QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light});
    set(Tone::Ink,
        {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText, QPalette::HighlightedText});
    set(Tone::Muted, {QPalette::PlaceholderText});
    set(Tone::Selection, {QPalette::Highlight});
    set(Tone::Accent, {QPalette::Link, QPalette::LinkVisited});
    set(Tone::Line, {QPalette::Midlight, QPalette::Mid});
    set(Tone::Edge, {QPalette::Dark, QPalette::Shadow});
    palette.setColor(QPalette::AlternateBase, blend(colour(Tone::Card), colour(Tone::Paper), 0.6F));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, blend(colour(Tone::Muted), colour(Tone::Paper), 0.35F));
    return palette;
}

void paintIn(QWidget* widget, Tone tone) {
    QPalette palette;
    for (const QPalette::ColorGroup group : {QPalette::Active, QPalette::Inactive})
        for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
            palette.setColor(group, role, colour(tone));
    widget->setPalette(palette);
}

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        const QColor tint = colour(mode == QIcon::Disabled ? Tone::Edge : m_tone);
        const QString key = m_name + tint.name() + QString::number(size.width()) + 'x' + QString::number(size.height());
        QPixmap result;
        if (size.isEmpty() || QPixmapCache::find(key, &result))
            return result;
        result = QPixmap(size);
        result.fill(Qt::transparent);
        QSvgRenderer drawing(":/icons/" + m_name + ".svg");
        drawing.setAspectRatioMode(Qt::KeepAspectRatio);
        QPainter painter(&result);
        drawing.render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(result.rect(), tint);
        painter.end();
        QPixmapCache::insert(key, result);
        return result;
    }

private:
    QString m_name;
    Tone m_tone;
};

} // namespace

void apply(Appearance appearance, int textPercent) {
    static const QFont systemFont = QApplication::font();
    static const double systemPixels = QFontInfo(systemFont).pixelSize();
    static QPointer<PaperStyle> style;

    currentAppearance = appearance;
    bodyPixels = std::max(systemPixels, smallestBodyPixels) * textPercent / 100;
    if (!style) {
        style = new PaperStyle;
        QApplication::setStyle(style);
    }
    QFont body = systemFont;
    body.setPointSizeF(systemFont.pointSizeF() * bodyPixels / systemPixels);
    QApplication::setFont(body);
    QApplication::setPalette(makePalette());
    QToolTip::setPalette(makePalette());
    QToolTip::setFont(body);

    for (QWidget* widget : QApplication::allWidgets()) {
        if (const QVariant role = widget->property(roleProperty); role.isValid())
            widget->setFont(font(static_cast<TextRole>(role.toInt())));
        if (const QVariant tone = widget->property(toneProperty); tone.isValid())
            paintIn(widget, static_cast<Tone>(tone.toInt()));
        widget->update();
    }
}

bool isDark() {
    return currentAppearance == Appearance::Dark;
}

QColor colour(Tone tone) {
    return QColor::fromRgb((isDark() ? darkTones : lightTones).at(static_cast<std::size_t>(tone)));
}

QColor wash(const QColor& tint) {
    return blend(colour(Tone::Card), tint, isDark() ? 0.18F : 0.11F);
}

double contrast(const QColor& first, const QColor& second) {
    const double a = luminance(first) + 0.05;
    const double b = luminance(second) + 0.05;
    return std::max(a, b) / std::min(a, b);
}

QColor legible(const QColor& original) {
    if (!original.isValid())
        return colour(Tone::Muted);
    const QColor ground = colour(isDark() ? Tone::Card : Tone::Paper);
    QColor result = original;
    while (contrast(result, ground) < legibleContrast)
        result = blend(result, isDark() ? Qt::white : Qt::black, 0.05F);
    return result;
}

QColor inkOn(const QColor& fill) {
    return contrast(fill, Qt::white) >= contrast(fill, Qt::black) ? Qt::white : Qt::black;
}

QFont font(TextRole role) {
    QFont result = QApplication::font();
    const auto set = [&](double scale, QFont::Weight weight, bool serif) {
        result.setPointSizeF(result.pointSizeF() * scale);
        result.setWeight(weight);
        if (serif) {
            result.setFamilies({"Georgia", "Noto Serif", "serif"});
            result.setStyleHint(QFont::Serif);
        }
    };
    switch (role) {
    case TextRole::Body: break;
    case TextRole::Strong: set(1, QFont::DemiBold, false); break;
    case TextRole::Small: set(0.88, QFont::Normal, false); break;
    case TextRole::Heading: set(1.15, QFont::DemiBold, true); break;
    case TextRole::Title: set(1.6, QFont::DemiBold, true); break;
    case TextRole::Figure: set(1.6, QFont::DemiBold, false); break;
    case TextRole::Display: set(2.8, QFont::DemiBold, true); break;
    }
    return result;
}

int em(double count) {
    return qRound(bodyPixels * count);
}

double zoomOf(const QWidget& widget) {
    for (const QWidget* each = &widget; each && !each->isWindow(); each = each->parentWidget()) {
        if (const QVariant zoom = each->property(zoomProperty); zoom.isValid())
            return zoom.toDouble();
    }
    return 1;
}

QFont font(TextRole role, const QWidget& widget, double scale) {
    QFont result = font(role);
    result.setPointSizeF(result.pointSizeF() * zoomOf(widget) * scale);
    return result;
}

int em(double count, const QWidget& widget) {
    return em(count * zoomOf(widget));
}

void setZoom(QWidget& root, double zoom) {
    if (zoom == 1 && zoomOf(root) == 1)
        return;
    root.setProperty(zoomProperty, zoom);
    const auto give = [&root](QWidget& widget, TextRole role) {
        if (const QFont wanted = font(role, root); widget.font() != wanted)
            widget.setFont(wanted);
    };
    give(root, TextRole::Body);
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        if (const QVariant role = widget->property(roleProperty); role.isValid() && widget->window() == root.window())
            give(*widget, static_cast<TextRole>(role.toInt()));
    }
}

QIcon icon(const QString& name, Tone tone) {
    return QIcon(new TintedIcon(name, tone));
}

void setTextRole(QWidget* widget, TextRole role) {
    widget->setProperty(roleProperty, static_cast<int>(role));
    widget->setFont(font(role));
}

void setTone(QWidget* widget, Tone tone) {
    widget->setProperty(toneProperty, static_cast<int>(tone));
    paintIn(widget, tone);
}

void setPrimary(QAbstractButton* button, bool primary) {
    button->setProperty(PaperStyle::primaryProperty, primary);
    button->update();
}

void setInvalid(QWidget* field, bool invalid) {
    field->setProperty(PaperStyle::invalidProperty, invalid);
    field->update();
}

} // namespace warledger::theme
