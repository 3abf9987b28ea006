:param {fewest: 5, limit: 20};
// The commonest moves from one occupation to another in people's work histories. Fewer than five could be recognised.
MATCH (u:User)-[later:held_role]->()
MATCH (u)-[earlier:held_role]->()
WHERE earlier.position = later.position + 1 AND earlier.occupation <> later.occupation
WITH earlier.occupation AS left, later.occupation AS entered, count(DISTINCT u) AS people
WHERE people >= $fewest
MATCH (a:Occupation {id: left}), (b:Occupation {id: entered})
RETURN a.label AS left, b.label AS entered, people
ORDER BY people DESC, left, entered LIMIT $limit;
