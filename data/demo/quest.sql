-- A small quest in the demo world, as SQL for ACE's world database. The Vault Keeper waits behind a
-- gate. Its lever is behind a locked door, and a trap lies on the way from the one to the other.
--
--   acdream travel crossroads "Vault Keeper" --scene quest.sql --level 5 --key vaultkey

-- The way in, for level 5 and up.
DELETE FROM `weenie` WHERE `class_Id` = 900001;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900001, 'portalvault', 7);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900001, 1, 'Portal to the Old Vault') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900001, 16, 32) /* ItemUseable */
     , (900001, 93, 3084) /* PhysicsState */
     , (900001, 86, 5) /* MinLevel */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900001, 54, -0.1) /* UseRadius */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900001, 1, 0x02000005) /* Setup */;
INSERT INTO `weenie_properties_position` (`object_Id`, `position_Type`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)
VALUES (900001, 2, 0x0143010B, 20, -10, 0.005, 1, 0, 0, 0) /* Destination */;

-- The way out.
DELETE FROM `weenie` WHERE `class_Id` = 900002;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900002, 'portalvaultexit', 7);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900002, 1, 'Surface') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900002, 16, 32) /* ItemUseable */
     , (900002, 93, 3084) /* PhysicsState */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900002, 54, -0.1) /* UseRadius */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900002, 1, 0x02000005) /* Setup */;
INSERT INTO `weenie_properties_position` (`object_Id`, `position_Type`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)
VALUES (900002, 2, 0xA9B40026, 97, 122.5, 94.005, 0, 0, 0, 1) /* Destination */;

-- A trap that nobody sees, back to the entrance.
DELETE FROM `weenie` WHERE `class_Id` = 900003;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900003, 'portalvaulttrap', 7);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900003, 1, 'Trap') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900003, 16, 1) /* ItemUseable - No */
     , (900003, 93, 2060) /* PhysicsState */;
INSERT INTO `weenie_properties_bool` (`object_Id`, `type`, `value`)
VALUES (900003, 18, True) /* Visibility - hidden */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900003, 1, 0x02000005) /* Setup */;
INSERT INTO `weenie_properties_position` (`object_Id`, `position_Type`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)
VALUES (900003, 2, 0x0143010B, 20, -10, 0.005, 1, 0, 0, 0) /* Destination */;

-- It ignores a touch, and must be used.
DELETE FROM `weenie` WHERE `class_Id` = 900004;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900004, 'portalvaultmirror', 7);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900004, 1, 'Mirror') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900004, 16, 32) /* ItemUseable */
     , (900004, 93, 3076) /* PhysicsState */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900004, 54, 1) /* UseRadius */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900004, 1, 0x02000005) /* Setup */;
INSERT INTO `weenie_properties_position` (`object_Id`, `position_Type`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)
VALUES (900004, 2, 0xA9B40026, 97, 122.5, 94.005, 0, 0, 0, 1) /* Destination */;

-- Locked, but for those behind it.
DELETE FROM `weenie` WHERE `class_Id` = 900005;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900005, 'doorvaultlocked', 19);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900005, 1, 'Iron Door') /* Name */
     , (900005, 12, 'vaultkey') /* LockCode */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900005, 16, 32) /* ItemUseable */
     , (900005, 93, 24) /* PhysicsState */;
INSERT INTO `weenie_properties_bool` (`object_Id`, `type`, `value`)
VALUES (900005, 3, True) /* Locked */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900005, 11, 30) /* ResetInterval */
     , (900005, 39, 2.1) /* DefaultScale */
     , (900005, 54, 2) /* UseRadius */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900005, 1, 0x02000004) /* Setup */
     , (900005, 2, 0x09000002) /* MotionTable */;

-- Only a lever opens it, and not for long.
DELETE FROM `weenie` WHERE `class_Id` = 900006;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900006, 'doorvaultgate', 19);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900006, 1, 'Gate') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900006, 16, 1) /* ItemUseable - No */
     , (900006, 93, 24) /* PhysicsState */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900006, 11, 30) /* ResetInterval */
     , (900006, 39, 2.1) /* DefaultScale */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900006, 1, 0x02000004) /* Setup */
     , (900006, 2, 0x09000002) /* MotionTable */;

-- The demo world has no model for it, so it gets a plain shape.
DELETE FROM `weenie` WHERE `class_Id` = 900007;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900007, 'levervault', 26);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900007, 1, 'Lever') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900007, 16, 32) /* ItemUseable */
     , (900007, 93, 20) /* PhysicsState */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900007, 54, 1.5) /* UseRadius */;

-- It burns, but there is room to pass.
DELETE FROM `weenie` WHERE `class_Id` = 900008;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900008, 'firevault', 13);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900008, 1, 'Fire') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900008, 44, 20) /* Damage */
     , (900008, 45, 16) /* DamageType - Fire */
     , (900008, 93, 12) /* PhysicsState */;
INSERT INTO `weenie_properties_bool` (`object_Id`, `type`, `value`)
VALUES (900008, 55, True) /* IsHot */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900008, 105, 2) /* HotspotCycleTime */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900008, 1, 0x02000005) /* Setup */;

-- The goal.
DELETE FROM `weenie` WHERE `class_Id` = 900009;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900009, 'keepervault', 10);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900009, 1, 'Vault Keeper') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900009, 16, 32) /* ItemUseable */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900009, 54, 3) /* UseRadius */;
INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)
VALUES (900009, 1, 0x02000001) /* Setup */
     , (900009, 2, 0x09000001) /* MotionTable */;

-- A use of it makes the recall "lifestone" lead here.
DELETE FROM `weenie` WHERE `class_Id` = 900010;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900010, 'lifestonetown', 25);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900010, 1, 'Life Stone') /* Name */;
INSERT INTO `weenie_properties_int` (`object_Id`, `type`, `value`)
VALUES (900010, 16, 32) /* ItemUseable */
     , (900010, 93, 1040) /* PhysicsState */;
INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)
VALUES (900010, 54, 2) /* UseRadius */;

-- Give --key vaultkey to have one.
DELETE FROM `weenie` WHERE `class_Id` = 900011;
INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`) VALUES (900011, 'keyvault', 22);
INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)
VALUES (900011, 1, 'Vault Key') /* Name */
     , (900011, 13, 'vaultkey') /* KeyCode */;

DELETE FROM `landblock_instance` WHERE `landblock` = 0xA9B4;
INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`)
VALUES (0x7A9B4000, 900001, 0xA9B40000, 97, 126, 94.005, 1, 0, 0, 0, False) /* Portal to the Old Vault */
     , (0x7A9B4001, 900010, 0xA9B40000, 101.5, 121, 94.005, 1, 0, 0, 0, False) /* Life Stone */;

DELETE FROM `landblock_instance` WHERE `landblock` = 0x0143;
INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`)
VALUES (0x70143000, 900002, 0x0143010B, 17.5, -7.5, 0.005, 1, 0, 0, 0, False) /* Surface */
     , (0x70143001, 900005, 0x01430115, 40, -50, 0, 1, 0, 0, 0, False) /* Iron Door */
     , (0x70143002, 900007, 0x01430111, 28.3, -60, 1.5, 0.707107, 0, 0, 0.707107, True) /* Lever */
     , (0x70143003, 900003, 0x0143011A, 60, -40, 0.005, 1, 0, 0, 0, False) /* Trap */
     , (0x70143004, 900008, 0x01430107, 80.5, -30, -5.995, 1, 0, 0, 0, False) /* Fire */
     , (0x70143005, 900006, 0x01430109, 90, -20, -6, 0.707107, 0, 0, 0.707107, False) /* Gate */
     , (0x70143006, 900009, 0x0143010A, 102, -20, -5.995, 0.707107, 0, 0, 0.707107, False) /* Vault Keeper */
     , (0x70143007, 900004, 0x0143010A, 103, -23, -5.995, 1, 0, 0, 0, False) /* Mirror */;
INSERT INTO `landblock_instance_link` (`parent_GUID`, `child_GUID`)
VALUES (0x70143005, 0x70143002) /* The Lever works the Gate */;
