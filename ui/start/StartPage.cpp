#include "ui/start/StartPage.h"

#include "core/base/Text.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Panels.h"
#include "ui/widgets/TabOrder.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QLocale>
#include <QPainter>
#include <QScrollArea>
#include <QSvgRenderer>

#include <algorithm>

namespace warledger {
namespace {

using theme::em;

constexpr int recentShown = 5;

class Logo : public QWidget {
public:
    QSize sizeHint() const override { return {em(6), em(6)}; }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        QSvgRenderer drawing(QString(":/icons/warledger.svg"));
        drawing.setAspectRatioMode(Qt::KeepAspectRatio);
        drawing.render(&painter, rect());
    }
};

/// The example card's ornament: two hosts facing each other across a wood.
class Vignette : public QWidget {
public:
    QSize sizeHint() const override { return {em(20), em(8.5)}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::colour(Tone::Paper));
        painter.drawRoundedRect(rect(), em(0.4), em(0.4));
        painter.translate(QRectF(rect()).center());
        painter.scale(em(), em());

        const QColor leaf = theme::colour(Tone::Good);
        painter.setPen(QPen(theme::colour(Tone::Paper), 0.08));
        painter.setBrush(theme::wash(leaf).darker(theme::isDark() ? 90 : 112));
        for (const QPointF& foot : {QPointF(9, -1.2), QPointF(7.6, -0.7), QPointF(10.2, 0.2), QPointF(8.6, 1.2),
                                    QPointF(9.9, 2.6), QPointF(7.5, 3)})
            painter.drawPolygon(QPolygonF({foot + QPointF(-0.9, 0), foot + QPointF(0, -2.4), foot + QPointF(0.9, 0)}));

        painter.setPen(Qt::NoPen);
        const auto drawHost = [&](std::initializer_list<int> ranks, double direction, const QColor& colour) {
            painter.setBrush(colour);
            double x = 2.7;
            for (const int tokens : ranks) {
                for (int token = 0; token < tokens; ++token)
                    painter.drawEllipse(QPointF(direction * x, (token - (tokens - 1) / 2.0) * 1.6), 0.62, 0.62);
                x += 1.5;
            }
        };
        drawHost({1, 2, 3, 4}, -1, theme::legible(QColor(0xb2, 0x3a, 0x2e)));
        drawHost({4, 3}, 1, leaf);
        painter.resetTransform();
        QRect middle(0, 0, em(2), em(2));
        middle.moveCenter(rect().center());
        theme::icon("battles", Tone::Muted).paint(&painter, middle);
    }
};

class RecentButton : public QPushButton {
public:
    explicit RecentButton(const QFileInfo& file) : m_name(file.completeBaseName()) {
        m_detail = file.exists() ? QLocale().toString(file.lastModified().date(), "d MMM yyyy") : Text::tr("Not found");
        setFlat(true);
        setAutoDefault(true);
        setToolTip(toolTipText(QDir::toNativeSeparators(file.filePath())));
        named(this, "recentFile", m_name);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPushButton::paintEvent(event);
        QPainter painter(this);
        theme::icon("book", Tone::Accent).paint(&painter, QRect(em(0.5), 0, em(1.2), height()));
        const QRect area = rect().adjusted(em(2.3), 0, -em(0.5), 0);
        const int room = area.width() - fontMetrics().horizontalAdvance(m_detail) - em();
        painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(m_name, Qt::ElideMiddle, room));
        painter.setPen(theme::colour(Tone::Muted));
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, m_detail);
    }

private:
    QString m_name;
    QString m_detail;
};

QLayout* rowOf(std::initializer_list<QPushButton*> buttons) {
    auto* row = new QHBoxLayout;
    for (QPushButton* button : buttons) {
        button->setAutoDefault(true);
        row->addWidget(button);
    }
    row->addStretch();
    return row;
}

} // namespace

StartPage::StartPage(QWidget* parent) : QWidget(parent), m_error(new Notice) {
    setObjectName("startPage");
    m_error->setObjectName("startError");

    auto* name = new QVBoxLayout;
    name->setSpacing(0);
    name->addStretch();
    name->addWidget(new PlainLabel("Warledger", TextRole::Display));
    name->addWidget(
        makeHint(tr("Muster the armies, fight with your table’s own dice, and keep the story of the war.")));
    name->addStretch();
    auto* masthead = new QHBoxLayout;
    masthead->setSpacing(em());
    masthead->addWidget(new Logo);
    masthead->addLayout(name, 1);

    auto* cards = new QHBoxLayout;
    cards->addWidget(makeOwnCard(), 1);
    cards->addWidget(makeExampleCard(), 1);

    auto* sheet = new QWidget;
    sheet->setMaximumWidth(em(66));
    auto* column = new QVBoxLayout(sheet);
    column->setSpacing(em(1.4));
    column->addStretch(2);
    column->addLayout(masthead);
    column->addWidget(m_error);
    column->addLayout(cards);
    column->addStretch(3);

    QScrollArea* area = makeScrolling(sheet);
    area->setAlignment(Qt::AlignHCenter);
    makePageLayout(this)->addWidget(area);
    connect(&Preferences::instance(), &Preferences::changed, this, [this] {
        if (isVisible())
            listRecentFiles();
    });
}

QWidget* StartPage::makeOwnCard() {
    auto* card = new Card(tr("Your campaigns"));
    QPushButton* create = makePrimaryButton(tr("New campaign"), "newCampaign", "add");
    QPushButton* open = makeButton(tr("Open…"), "openCampaign", "open");
    connect(create, &QPushButton::clicked, this, &StartPage::newRequested);
    connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
    m_recent = new QVBoxLayout;
    m_recent->setSpacing(em(0.15));
    card->body()->addLayout(m_recent);
    card->body()->addStretch();
    card->body()->addLayout(rowOf({create, open}));
    return card;
}

QWidget* StartPage::makeExampleCard() {
    auto* card = new Card(tr("Try the example"));
    QPushButton* fight = makeButton(tr("Fight Lonely Wood"), "fightExample", "battles");
    QPushButton* browse = makeButton(tr("Browse the war"), "browseExample", "map");
    connect(fight, &QPushButton::clicked, this, [this] { emit exampleRequested(true); });
    connect(browse, &QPushButton::clicked, this, [this] { emit exampleRequested(false); });
    card->body()->addWidget(new Vignette);
    card->body()->addWidget(makeHint(tr("The Bear and Wolf tribes are at the edge of Lonely Wood. Take the battle from "
                                        "its first round, or look through the war that led to it.")));
    card->body()->addStretch();
    card->body()->addSpacing(em(0.4));
    card->body()->addLayout(rowOf({fight, browse}));
    return card;
}

void StartPage::listRecentFiles() {
    clearLayout(m_recent);
    const QStringList paths = Preferences::instance().recentFiles().mid(0, recentShown);
    if (paths.isEmpty())
        m_recent->addWidget(makeHint(tr("A campaign holds your armies and heroes, and every battle that they fight. "
                                        "Start one, and it will be waiting here next time.")));
    for (const QString& path : paths) {
        auto* open = new RecentButton(QFileInfo(path));
        QPushButton* forget =
            makeIconButton("close", fill(tr("Take %1 off this list"), open->accessibleName()), "forgetFile");
        forget->setIcon(theme::icon("close", Tone::Muted));
        connect(open, &QPushButton::clicked, this, [this, path] { emit fileChosen(path); });
        connect(forget, &QPushButton::clicked, this, [path] { Preferences::instance().forgetRecentFile(path); });
        auto* row = new QHBoxLayout;
        row->addWidget(open, 1);
        row->addWidget(forget);
        m_recent->addLayout(row);
    }
    orderTabsByLayout(this);
}

void StartPage::showEvent(QShowEvent*) {
    listRecentFiles();
}

void StartPage::showError(const QString& message, const QString& actionText, const std::function<void()>& action) {
    m_error->showNotice(message, NoticeKind::Error, actionText, action);
}

void StartPage::dismissError() {
    m_error->hide();
}

} // namespace warledger
