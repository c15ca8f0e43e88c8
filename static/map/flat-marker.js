// Leaflet positions a marker with translate3d, which gives each a layer of its own in the
// compositor. A few hundred of those make panning slow, so this one is moved in the plane.

export const FlatMarker = L.Marker.extend({
  _setPos(point) {
    L.Marker.prototype._setPos.call(this, point);
    if (this._icon) this._icon.style.transform = `translate(${point.x}px, ${point.y}px)`;
  },
});
