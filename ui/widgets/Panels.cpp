#include "ui/widgets/Panels.h"

#include "ui/widgets/Controls.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QScrollArea>

namespace warledger {
namespace {

using theme::em;

QPainterPath drawSheet(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& edge) {
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), em(0.55), em(0.55));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawPath(outline);
    return outline;
}

class IconBadge : public QWidget {
public:
    explicit IconBadge(const QString& name) : m_icon(theme::icon(name, Tone::Edge)) {}
    QSize sizeHint() const override { return {em(4), em(4)}; }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

} // namespace

QVBoxLayout* makePageLayout(QWidget* page) {
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(em(1.4), em(1), em(1.4), em(1));
    layout->setSpacing(em(0.8));
    return layout;
}

QScrollArea* makeScrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    content->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

PageHeader::PageHeader(const QString& title, QWidget* parent)
    : QWidget(parent), m_title(new ElidingLabel(title, TextRole::Title)),
      m_subtitle(new ElidingLabel({}, TextRole::Body, Tone::Muted)), m_row(new QHBoxLayout(this)) {
    m_title->setObjectName("pageTitle");
    m_subtitle->setObjectName("pageSubtitle");
    auto* texts = new QVBoxLayout;
    texts->setSpacing(0);
    texts->addWidget(m_title);
    texts->addWidget(m_subtitle);
    m_row->setContentsMargins({});
    m_row->addLayout(texts, 1);
    m_subtitle->hide();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void PageHeader::setTitle(const QString& title) {
    m_title->setText(title);
}

void PageHeader::setSubtitle(const QString& subtitle) {
    m_subtitle->setText(subtitle);
    m_subtitle->setVisible(!subtitle.isEmpty());
}

void PageHeader::addWidget(QWidget* widget) {
    m_row->addWidget(widget, 0, Qt::AlignVCenter);
}

Card::Card(const QString& heading, QWidget* parent)
    : QFrame(parent), m_heading(new ElidingLabel({}, TextRole::Heading)), m_header(new QHBoxLayout),
      m_body(new QVBoxLayout(this)) {
    m_body->setContentsMargins(em(1), em(0.8), em(1), em(0.8));
    m_body->setSpacing(em(0.55));
    m_body->addLayout(m_header);
    m_heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_header->addWidget(m_heading, 1);
    setHeading(heading);
}

void Card::setHeading(const QString& heading) {
    m_heading->setText(heading);
    m_heading->setVisible(!heading.isEmpty());
    setAccessibleName(heading);
}

void Card::addHeaderWidget(QWidget* widget) {
    m_header->addWidget(widget);
}

void Card::setStripe(const QColor& colour) {
    m_stripe = colour;
    update();
}

void Card::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const QPainterPath outline = drawSheet(painter, rect(), theme::colour(Tone::Card), theme::colour(Tone::Line));
    if (m_stripe.isValid()) {
        painter.setClipRect(0, 0, width(), em(0.3));
        painter.fillPath(outline, theme::legible(m_stripe));
    }
}

Notice::Notice(QWidget* parent)
    : QFrame(parent), m_text(new PlainLabel), m_button(makeButton({}, "noticeAction")),
      m_close(makeIconButton("close", tr("Dismiss"), "noticeClose")) {
    m_text->setObjectName("noticeText");
    m_text->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(em(2.7), em(0.35), em(0.4), em(0.35));
    row->addWidget(m_text, 1);
    row->addWidget(m_button);
    row->addWidget(m_close);
    // Its height follows its width: a size hint for wider lines would cut the last one off.
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    connect(m_close, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        // The action may post another notice, which replaces m_action while it runs.
        if (const std::function<void()> action = m_action)
            action();
    });
    m_button->hide();
    hide();
}

void Notice::showNotice(const QString& text, NoticeKind kind, const QString& actionText, std::function<void()> action) {
    m_kind = kind;
    m_action = std::move(action);
    m_text->setText(text);
    m_button->setText(menuText(actionText));
    m_button->setVisible(!actionText.isEmpty());
    setAccessibleName(text);
    setVisible(!text.isEmpty());
    update();
}

void Notice::setClosable(bool closable) {
    m_close->setVisible(closable);
}

QString Notice::text() const {
    return m_text->text();
}

void Notice::paintEvent(QPaintEvent*) {
    const auto [tone, name] = [this]() -> std::pair<Tone, const char*> {
        switch (m_kind) {
        case NoticeKind::Success: return {Tone::Good, "check"};
        case NoticeKind::Warning: return {Tone::Warning, "warning"};
        case NoticeKind::Error: return {Tone::Danger, "warning"};
        case NoticeKind::Information: break;
        }
        return {Tone::Muted, "info"};
    }();
    QPainter painter(this);
    QColor edge = theme::colour(tone);
    edge.setAlphaF(0.45F);
    drawSheet(painter, rect(), theme::wash(theme::colour(tone)), edge);
    theme::icon(name, tone).paint(&painter, QRect(em(0.8), 0, em(1.3), height()));
}

EmptyHint::EmptyHint(const QString& iconName, const QString& heading, const QString& advice, QWidget* parent)
    : QWidget(parent), m_heading(new PlainLabel(heading, TextRole::Heading)), m_advice(makeHint(advice)),
      m_buttons(new QHBoxLayout) {
    m_heading->setAlignment(Qt::AlignCenter);
    m_heading->setWordWrap(true);
    m_advice->setAlignment(Qt::AlignCenter);
    m_advice->setMaximumWidth(em(34));
    auto* middle = new QHBoxLayout;
    middle->addStretch(1);
    middle->addWidget(m_advice, 100);
    middle->addStretch(1);
    m_buttons->setAlignment(Qt::AlignCenter);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(em(0.7));
    column->addStretch(2);
    column->addWidget(new IconBadge(iconName));
    column->addWidget(m_heading);
    column->addLayout(middle);
    column->addLayout(m_buttons);
    column->addStretch(3);
}

void EmptyHint::setTexts(const QString& heading, const QString& advice) {
    m_heading->setText(heading);
    m_advice->setText(advice);
}

QPushButton* EmptyHint::addButton(const QString& text, const QString& objectName) {
    QPushButton* button = m_buttons->count() == 0 ? makePrimaryButton(text, objectName) : makeButton(text, objectName);
    m_buttons->addWidget(button);
    return button;
}

} // namespace warledger
