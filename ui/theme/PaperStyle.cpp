#include "ui/theme/PaperStyle.h"

#include "ui/theme/Theme.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QFormLayout>
#include <QPainter>
#include <QStyleOption>

#include <algorithm>

namespace warledger {
namespace {

using theme::colour;
using theme::em;

bool flagged(const QWidget* widget, const char* property) {
    return widget != nullptr && widget->property(property).toBool();
}

bool has(const QStyleOption* option, QStyle::StateFlag flag) {
    return option->state.testFlag(flag);
}

/// Not the light theme's accent, which would pass for an error.
QColor focusColour() {
    return colour(theme::isDark() ? Tone::Accent : Tone::Warning);
}

void drawBox(QPainter* painter, const QRectF& rect, const QColor& fill, const QColor& edge, double width = 1,
             double radius = em(0.35)) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(edge, width));
    painter->setBrush(fill);
    painter->drawRoundedRect(rect.adjusted(width / 2, width / 2, -width / 2, -width / 2), radius, radius);
    painter->restore();
}

void drawStroke(QPainter* painter, const QPolygonF& points, const QColor& ink, double width) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->drawPolyline(points);
    painter->restore();
}

void drawChevron(QPainter* painter, const QRectF& rect, bool down, bool enabled) {
    const double reach = em() * 0.24;
    const double rise = (down ? reach : -reach) / 2;
    const QPointF centre = rect.center();
    drawStroke(painter, {centre + QPointF(-reach, -rise), centre + QPointF(0, rise), centre + QPointF(reach, -rise)},
               colour(enabled ? Tone::Muted : Tone::Line), 1.5);
}

void drawField(QPainter* painter, const QStyleOption* option, const QWidget* widget) {
    const bool enabled = has(option, QStyle::State_Enabled);
    const QColor fill = enabled ? option->palette.color(QPalette::Base) : colour(Tone::Paper);
    if (flagged(widget, PaperStyle::invalidProperty))
        drawBox(painter, option->rect, theme::wash(colour(Tone::Danger)), colour(Tone::Danger), 2);
    else if (has(option, QStyle::State_HasFocus))
        drawBox(painter, option->rect, fill, focusColour(), 2);
    else if (!flagged(widget, PaperStyle::quietProperty) || has(option, QStyle::State_MouseOver))
        drawBox(painter, option->rect, fill, colour(enabled ? Tone::Edge : Tone::Line));
}

void drawButton(QPainter* painter, const QStyleOption* option, const QWidget* widget, bool flat) {
    const bool pressed = has(option, QStyle::State_Sunken) || has(option, QStyle::State_On);
    const bool hovered = has(option, QStyle::State_MouseOver);
    const bool focused = has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
    if (!has(option, QStyle::State_Enabled)) {
        if (!flat)
            drawBox(painter, option->rect, colour(pressed ? Tone::Sunken : Tone::Paper), colour(Tone::Line));
    } else if (flagged(widget, PaperStyle::primaryProperty)) {
        const QColor fill = colour(Tone::Accent).lighter(pressed ? 88 : hovered ? 110 : 100);
        drawBox(painter, option->rect, fill, fill);
        if (focused)
            drawBox(painter, option->rect.adjusted(2, 2, -2, -2), fill, colour(Tone::OnAccent), 1, em(0.25));
    } else {
        const QColor fill = pressed   ? colour(Tone::Selection)
                            : hovered ? theme::wash(colour(Tone::Muted))
                            : flat    ? QColor(Qt::transparent)
                                      : colour(Tone::Card);
        const QColor edge = focused || (pressed && !flat) ? focusColour() : flat ? fill : colour(Tone::Edge);
        drawBox(painter, option->rect, fill, edge, focused ? 2 : 1);
    }
}

void drawIndicator(QPainter* painter, const QStyleOption* option, bool round) {
    const double side = std::min(option->rect.width(), option->rect.height());
    QRectF box(0, 0, side, side);
    box.moveCenter(QRectF(option->rect).center());
    const bool on = has(option, QStyle::State_On) || has(option, QStyle::State_NoChange);
    const bool enabled = has(option, QStyle::State_Enabled);
    const QColor accent = colour(enabled ? Tone::Accent : Tone::Edge);
    drawBox(painter, box, on ? accent : colour(enabled ? Tone::Card : Tone::Paper),
            on ? accent : colour(enabled ? Tone::Muted : Tone::Edge), 1.2, round ? side / 2 : side / 5);
    const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x, y) * side; };
    const QColor mark = colour(Tone::OnAccent);
    if (on && round)
        drawBox(painter, QRectF(at(0.3, 0.3), at(0.7, 0.7)), mark, mark, 1, side / 5);
    else if (has(option, QStyle::State_NoChange))
        drawStroke(painter, {at(0.28, 0.5), at(0.72, 0.5)}, mark, side / 8);
    else if (on)
        drawStroke(painter, {at(0.26, 0.52), at(0.43, 0.69), at(0.75, 0.33)}, mark, side / 8);
}

void drawRule(QPainter* painter, const QRect& rect, Tone tone, int thickness = 1) {
    painter->fillRect(rect.left(), rect.bottom() + 1 - thickness, rect.width(), thickness, colour(tone));
}

bool isInsideField(const QWidget* widget) {
    const QWidget* parent = widget != nullptr ? widget->parentWidget() : nullptr;
    return qobject_cast<const QAbstractSpinBox*>(parent) != nullptr ||
           qobject_cast<const QComboBox*>(parent) != nullptr;
}

} // namespace

PaperStyle::PaperStyle() : QProxyStyle("Fusion") {}

void PaperStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                               const QWidget* widget) const {
    switch (element) {
    case PE_PanelButtonCommand: {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        return drawButton(painter, option, widget,
                          button != nullptr && button->features.testFlag(QStyleOptionButton::Flat));
    }
    case PE_PanelButtonTool: return drawButton(painter, option, widget, has(option, State_AutoRaise));
    case PE_PanelLineEdit: {
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        if (frame != nullptr && frame->lineWidth > 0)
            drawField(painter, option, widget);
        else if (!isInsideField(widget))
            painter->fillRect(option->rect, option->palette.base());
        return;
    }
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: return drawIndicator(painter, option, false);
    case PE_IndicatorRadioButton: return drawIndicator(painter, option, true);
    case PE_IndicatorArrowDown:
    case PE_IndicatorArrowUp:
        return drawChevron(painter, option->rect, element == PE_IndicatorArrowDown, has(option, State_Enabled));
    case PE_Frame:
    case PE_FrameMenu: return drawBox(painter, option->rect, Qt::transparent, colour(Tone::Line), 1, 0);
    case PE_FrameGroupBox: return drawBox(painter, option->rect, colour(Tone::Card), colour(Tone::Line));
    case PE_FrameTabWidget:
        return painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)), colour(Tone::Line));
    case PE_FrameTabBarBase: return drawRule(painter, option->rect, Tone::Line);
    case PE_FrameFocusRect:
        // A button's own outline shows its focus.
        if (has(option, State_KeyboardFocusChange) &&
            (widget == nullptr || !(widget->inherits("QPushButton") || widget->inherits("QToolButton"))))
            drawBox(painter, option->rect, Qt::transparent, focusColour(), 1, 2);
        return;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void PaperStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                             const QWidget* widget) const {
    switch (element) {
    case CE_PushButtonLabel:
        if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option)) {
            QStyleOptionButton label = *button;
            if (flagged(widget, primaryProperty) && has(option, State_Enabled))
                label.palette.setColor(QPalette::ButtonText, colour(Tone::OnAccent));
            if (!label.icon.isNull() && !label.text.isEmpty())
                label.text.prepend(' ');
            QProxyStyle::drawControl(element, &label, painter, widget);
        }
        return;
    case CE_ComboBoxLabel:
        if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option)) {
            // Qt would cut a long choice off in the middle of a letter.
            QStyleOptionComboBox label = *box;
            const int room = proxy()->subControlRect(CC_ComboBox, box, SC_ComboBoxEditField, widget).width() -
                             (box->currentIcon.isNull() ? 0 : box->iconSize.width() + 4);
            label.currentText = box->fontMetrics.elidedText(box->currentText, Qt::ElideRight, room);
            QProxyStyle::drawControl(element, &label, painter, widget);
        }
        return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(option->rect, colour(Tone::Card));
        return drawRule(painter, option->rect, has(option, State_Horizontal) ? Tone::Edge : Tone::Line);
    case CE_HeaderLabel:
        if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option)) {
            QStyleOptionHeader label = *header;
            label.palette.setColor(QPalette::ButtonText, colour(Tone::Muted));
            QProxyStyle::drawControl(element, &label, painter, widget);
        }
        return;
    case CE_TabBarTabShape:
        if (has(option, State_Selected) || has(option, State_MouseOver))
            drawRule(painter, option->rect, has(option, State_Selected) ? Tone::Accent : Tone::Edge, 3);
        return;
    case CE_TabBarTabLabel:
        if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option)) {
            QStyleOptionTab label = *tab;
            label.palette.setColor(QPalette::WindowText, colour(has(option, State_Selected) ? Tone::Ink : Tone::Muted));
            QProxyStyle::drawControl(element, &label, painter, widget);
        }
        return;
    case CE_Splitter: return;
    case CE_ProgressBarGroove: return drawBox(painter, option->rect, colour(Tone::Card), colour(Tone::Edge));
    default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void PaperStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                    const QWidget* widget) const {
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    const bool enabled = has(option, State_Enabled);
    if (control == CC_ComboBox) {
        drawField(painter, option, widget);
        drawChevron(painter, part(SC_ComboBoxArrow), true, enabled);
    } else if (const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option)) {
        drawField(painter, option, widget);
        if (spin->buttonSymbols == QAbstractSpinBox::NoButtons)
            return;
        drawChevron(painter, part(SC_SpinBoxUp).translated(-1, 1), false,
                    enabled && spin->stepEnabled.testFlag(QAbstractSpinBox::StepUpEnabled));
        drawChevron(painter, part(SC_SpinBoxDown).translated(-1, -1), true,
                    enabled && spin->stepEnabled.testFlag(QAbstractSpinBox::StepDownEnabled));
    } else if (control == CC_ScrollBar) {
        const bool inView = widget != nullptr && widget->parentWidget() != nullptr &&
                            qobject_cast<const QAbstractItemView*>(widget->parentWidget()->parentWidget()) != nullptr;
        painter->fillRect(option->rect, colour(inView ? Tone::Card : Tone::Paper));
        const QColor thumb = colour(has(option, State_MouseOver) ? Tone::Muted : Tone::Edge);
        if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
            bar != nullptr && bar->minimum < bar->maximum)
            drawBox(painter, part(SC_ScrollBarSlider).adjusted(3, 3, -3, -3), thumb, thumb, 1, 3);
    } else if (const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
               slider != nullptr && control == CC_Slider && slider->orientation == Qt::Horizontal) {
        const QRectF handle = part(SC_SliderHandle);
        const QRectF groove(option->rect.left(), handle.center().y() - 2, option->rect.width(), 4);
        const QColor knob = colour(enabled ? Tone::Accent : Tone::Edge);
        drawBox(painter, groove, colour(Tone::Edge), colour(Tone::Edge), 1, 2);
        drawBox(painter, handle, knob, has(option, State_HasFocus) ? colour(Tone::Ink) : knob, 1.5, handle.width() / 2);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize PaperStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                   const QWidget* widget) const {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int height = std::max(size.height(), em(2.15));
    switch (type) {
    case CT_PushButton: return {contents.width() + em(1.7), height};
    case CT_ToolButton: return {std::max(size.width(), height), height};
    case CT_LineEdit:
    case CT_ComboBox: return {size.width() + em(0.5), height};
    case CT_SpinBox: return {size.width() + em(0.5), std::max(contents.height(), em(2.15))};
    case CT_HeaderSection: return {size.width(), std::max(size.height(), em(2))};
    case CT_ItemViewItem: return {size.width(), std::max(size.height(), em(1.9))};
    case CT_TabBarTab: return {size.width() + em(0.5), std::max(size.height(), em(2.4))};
    case CT_MenuItem: return {size.width() + em(), size.height() + em(0.3)};
    default: return size;
    }
}

QRect PaperStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    if (element == SE_LineEditContents && widget != nullptr && widget->width() > em(4))
        return rect.adjusted(em(0.25), 0, isInsideField(widget) ? 0 : -em(0.25), 0);
    return rect;
}

int PaperStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    const bool inView = qobject_cast<const QAbstractItemView*>(widget) != nullptr;
    switch (metric) {
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
    case PM_SmallIconSize:
    case PM_ButtonIconSize: return em(1.2);
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing: return em(0.55);
    case PM_HeaderMargin: return em(0.4);
    case PM_FocusFrameHMargin: return inView ? em(0.4) - 1 : QProxyStyle::pixelMetric(metric, option, widget);
    case PM_ScrollBarExtent: return em(0.9);
    case PM_SplitterWidth: return em(0.7);
    case PM_TabBarTabShiftVertical: return 0;
    case PM_TabBarBaseOverlap: return 1;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int PaperStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                          QStyleHintReturn* returned) const {
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_ComboBox_Popup: return 0;
    case SH_Table_GridLineColor: return static_cast<int>(colour(Tone::Line).rgba());
    case SH_FormLayoutFieldGrowthPolicy: return QFormLayout::AllNonFixedFieldsGrow;
    default: return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

QIcon PaperStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const {
    switch (icon) {
    case SP_LineEditClearButton: return theme::icon("close", Tone::Muted);
    case SP_MessageBoxInformation: return theme::icon("info", Tone::Accent);
    case SP_MessageBoxQuestion: return theme::icon("help", Tone::Accent);
    case SP_MessageBoxWarning: return theme::icon("warning", Tone::Warning);
    case SP_MessageBoxCritical: return theme::icon("warning", Tone::Danger);
    default: return QProxyStyle::standardIcon(icon, option, widget);
    }
}

} // namespace warledger
