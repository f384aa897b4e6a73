-- Portals (type 7) and doors (19) of an ACE world database, for `acdream import`.
-- Add the types 10 and 12 for creatures and vendors that have a fixed place.
-- "+ 0e0" prints a float in full, where the server would round it to six digits.
SELECT w.type, n.value AS name, s.value AS setup, m.value AS motion_table, f.value AS scale,
       i.obj_Cell_Id, i.origin_X + 0e0 AS origin_X, i.origin_Y + 0e0 AS origin_Y,
       i.origin_Z + 0e0 AS origin_Z, i.angles_W, i.angles_X, i.angles_Y, i.angles_Z,
       COALESCE(l.obj_Cell_Id, p.obj_Cell_Id) AS to_Cell_Id,
       COALESCE(l.origin_X, p.origin_X) + 0e0 AS to_X,
       COALESCE(l.origin_Y, p.origin_Y) + 0e0 AS to_Y,
       COALESCE(l.origin_Z, p.origin_Z) + 0e0 AS to_Z,
       COALESCE(l.angles_W, p.angles_W) AS to_angles_W,
       COALESCE(l.angles_X, p.angles_X) AS to_angles_X,
       COALESCE(l.angles_Y, p.angles_Y) AS to_angles_Y,
       COALESCE(l.angles_Z, p.angles_Z) AS to_angles_Z
FROM landblock_instance i
JOIN weenie w ON w.class_Id = i.weenie_Class_Id
LEFT JOIN weenie_properties_string n ON n.object_Id = w.class_Id AND n.type = 1
LEFT JOIN weenie_properties_d_i_d s ON s.object_Id = w.class_Id AND s.type = 1
LEFT JOIN weenie_properties_d_i_d m ON m.object_Id = w.class_Id AND m.type = 2
LEFT JOIN weenie_properties_float f ON f.object_Id = w.class_Id AND f.type = 39
LEFT JOIN weenie_properties_position p ON p.object_Id = w.class_Id AND p.position_Type = 2
-- A marker that is linked to a portal takes the place of its weenie's destination.
LEFT JOIN landblock_instance l ON l.guid = (
    SELECT MAX(c.guid)
    FROM landblock_instance_link k
    JOIN landblock_instance c ON c.guid = k.child_GUID
    JOIN weenie cw ON cw.class_Id = c.weenie_Class_Id
    WHERE k.parent_GUID = i.guid AND cw.class_Name = 'portaldestination')
WHERE w.type IN (7, 19)
ORDER BY i.guid;
