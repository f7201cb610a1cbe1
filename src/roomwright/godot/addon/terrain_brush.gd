@tool
extends RefCounted
## Picks the tile of a terrain that best fits the squares round it.
##
## TileMapLayer's own set_cells_terrain_connect() may change a cell's terrain, or clear it, where a
## tile is lacking. That would leave a hole in a wall, so here a square always keeps its terrain.

## For each peering bit, the squares that share that side or corner.
const _SHARING := {
	TileSet.CELL_NEIGHBOR_TOP_SIDE: [1],
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER: [1, 2, 5],
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE: [5],
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER: [5, 7, 8],
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE: [7],
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER: [3, 6, 7],
	TileSet.CELL_NEIGHBOR_LEFT_SIDE: [3],
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER: [0, 1, 3],
}

## The name of every terrain that has tiles. Its place here is its number in [method paint].
var names: Array[String] = []
## The cells for which no tile had the right borders.
var misfits: Array[Vector2i] = []

var _ids: Array[Vector2i] = []
var _tiles: Array[Array] = []


func _init(tile_set: TileSet) -> void:
	for index in tile_set.get_source_count():
		var id := tile_set.get_source_id(index)
		var source := tile_set.get_source(id) as TileSetAtlasSource
		for number in source.get_tiles_count() if source else 0:
			var place := source.get_tile_id(number)
			for variant in source.get_alternative_tiles_count(place):
				var alternative := source.get_alternative_tile_id(place, variant)
				var tile := {"source": id, "place": place, "alternative": alternative}
				_list(tile_set, tile, source.get_tile_data(place, alternative))


## Paints each cell of [param cells] with the terrain that is its value. The same cells always
## get the same tiles.
func paint(layer: TileMapLayer, cells: Dictionary) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = cells.size()
	var known := {}
	for cell: Vector2i in cells:
		var around := PackedInt32Array()
		for at in 9:
			@warning_ignore("integer_division")
			around.append(cells.get(cell + Vector2i(at % 3 - 1, at / 3 - 1), -1))
		if around not in known:
			known[around] = _best(around)
		var best: Dictionary = known[around]
		var tile: Dictionary = best.tiles[maxi(0, dice.rand_weighted(best.weights))]
		layer.set_cell(cell, tile.source, tile.place, tile.alternative)
		if not best.fits:
			misfits.append(cell)


func _list(tile_set: TileSet, tile: Dictionary, data: TileData) -> void:
	if data.terrain_set < 0 or data.terrain < 0:
		return
	var id := Vector2i(data.terrain_set, data.terrain)
	if id not in _ids:
		_ids.append(id)
		_tiles.append([])
		names.append(tile_set.get_terrain_name(id.x, id.y))
	var bits := {}
	for bit: int in _SHARING:
		if data.is_valid_terrain_peering_bit(bit):
			bits[bit] = Vector2i(id.x, data.get_terrain_peering_bit(bit))
	_tiles[_ids.find(id)].append(tile.merged({"bits": bits, "weight": data.probability}))


func _best(around: PackedInt32Array) -> Dictionary:
	var own := _ids[around[4]]
	var best := {}
	var least := INF
	var has_borders := false
	for tile: Dictionary in _tiles[around[4]]:
		var wrong := 0.0
		for bit: int in tile.bits:
			var shown: Vector2i = tile.bits[bit]
			var others: Array = _SHARING[bit].map(func(at): return around[at])
			var is_inside := others.count(around[4]) == others.size()
			has_borders = has_borders or shown != own
			if is_inside != (shown == own):
				# A side shows more than a corner does.
				wrong += 2 if others.size() == 1 else 1
			elif not is_inside and (shown.y < 0 or _ids.find(shown) not in others):
				# A border will do, but one that is drawn for this very neighbour is better.
				wrong += 0.01 if shown.y < 0 else 0.02
		if wrong < least:
			least = wrong
			best = {"tiles": [], "weights": PackedFloat32Array()}
		if wrong == least:
			best.tiles.append(tile)
			best.weights.append(maxf(tile.weight, 1e-9))
	# A terrain with only plain tiles leaves its borders to its neighbours.
	return best.merged({"fits": least < 1 or not has_borders})
